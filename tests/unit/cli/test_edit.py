import json

from askagain.cli import main

HEAD = "prompt,engine,date,answer\n"
BIRD, OTHER = "Best?,E,2026-03-02,A wren is a bird.\n", "Best?,E,2026-03-02,Wren is best.\n"
OVERRIDE = {"run": "Best?|E|1|2026-03-02", "brand": "Wren", "decision": "not_mentioned"}


def test_a_study_is_edited_in_place_and_keeps_its_decisions(tmp_path, capsys):
    runs, study = tmp_path / "runs.csv", tmp_path / "study.json"
    runs.write_text(HEAD + BIRD)
    study.write_text(json.dumps({"target": "Wren", "overrides": [OVERRIDE | {"reason": "A bird"}]}))
    inputs = [str(runs), "--study", str(study)]
    edits = ["--rename-brand", "Wren", "Wrn", "--rename-brand", "Wrn", "Wren Notes"]
    assert main(["edit", *inputs, *edits, "-o", str(study)]) == 0
    runs.write_text(HEAD + OTHER + BIRD)
    assert main(["decisions", *inputs, "--format", "json"]) == 0
    [row] = json.loads(capsys.readouterr().out)["tables"]["decisions"]
    assert (row["brand"], row["row"], row["state"]) == ("Wren Notes", 3, "Counts")
    assert main(["edit", *inputs, "--remove-brand", "Marlo"]) == 2
    assert "not a tracked brand" in capsys.readouterr().err
