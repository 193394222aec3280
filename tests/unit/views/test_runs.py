"""The list of runs, as it reads on screen and as it is exported."""

from askagain.bridge.paging import table_page
from askagain.model.reading import InputFile
from askagain.model.study import Study
from askagain.workspace import Workspace

RUNS = b"""prompt_id,prompt,run,status,brands
p1,Which is best?,1,ok,Acme
p1,Which is best?,2,ok,Birch
p1,Which is best?,3,api_error,
"""


def opened():
    return Workspace().open([InputFile("runs.csv", RUNS)], Study(target="Acme"))


def test_a_status_is_words_on_screen_and_its_key_in_the_data():
    for name in ("runs", "excluded"):
        table = opened().result("check").tables[name]
        last = table_page(table).rows[-1]
        assert "API error" in [cell.text for cell in last.cells]
        assert table.data["status"][-1] == "api_error"
    assert last.focus["status"] == "api_error"


def test_the_runs_behind_a_rate_give_its_count_and_the_prompts_wording():
    space = opened()
    overview = space.result("overview")
    behind = space.result("runs", overview.behind[overview.summary[0]])
    assert behind.summary == ("2 runs: 2 valid and 0 failed. Acme is named in 1.",)
    prompt = table_page(behind.tables["runs"]).rows[0].cells[0]
    assert (prompt.text, prompt.under) == ("p1", "Which is best?")
