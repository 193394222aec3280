from askagain.bridge.prompt_search import find_prompts
from askagain.model.study import Prompt
from builders import coded, dataset


def ids(data, search):
    return [one.id for one in find_prompts(data, search)]


def test_every_word_must_be_in_the_id_wording_or_tags():
    runs = [
        coded("A", "p1", prompt_text="Best laptop for school", answer="Add a monitor."),
        coded("A", "p2", prompt_text="Best screen"),
    ]
    data = dataset(runs, roster=(Prompt("p2", topic="monitor"), Prompt("p3", "Cheap laptop")))
    assert ids(data, "LAPTOP") == ["p1", "p3"]
    assert ids(data, "school best") == ["p1"]
    assert ids(data, "monitor") == ["p2"]


def test_a_prompt_without_wording_is_known_by_how_most_answers_open():
    openings = {
        "q1": ["Good **laptops** are", "The best laptop is", "It depends."],
        "q2": ["This monitor suits a laptop.", "Monitors vary.", f"{'Monitors. ' * 30} laptop"],
    }
    data = dataset(
        coded("A", prompt, run=run, answer=text)
        for prompt, texts in openings.items()
        for run, text in enumerate(texts)
    )
    (found,) = find_prompts(data, "laptop")
    assert (found.id, found.about) == ("q1", "An answer starts: “Good laptops are…”")
    assert ids(data, "monitor") == ["q2"]
