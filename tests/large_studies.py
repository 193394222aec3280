"""Invented studies of real size, for the benchmark."""

import json
from collections.abc import Iterator
from dataclasses import replace
from datetime import date, timedelta
from itertools import islice, product

from askagain.example.chance import Chance
from askagain.example.synthetic import csv_file
from askagain.model.reading import InputFile
from askagain.model.study import Brand, Study, Trial

ENGINES = ("ChatGPT", "Perplexity", "Gemini", "Claude")
DAYS = 31
RUNS = 246 * len(ENGINES) * DAYS
START = date(2026, 3, 2)
CITATIONS = 8

_HEADINGS = "prompt_id,prompt,engine,model,run,time,status,{},citations"
_ANSWER_BYTES = 1_900  # an answer stops at the first sentence past this
_STEMS = ("Tally", "Brindle", "Quill", "Fenn", "Ox", "Marrow", "Zeph", "Corvé", "Hollin", "Wren")
_ENDINGS = ("vane", "loom", "wick Pay", "moor")
_VOCABULARY = (
    "the a and of to for with that in is it you your can on are as or but most more small teams "
    "pricing plan free support customers reports invoices payments setup simple strong works well "
    "offers includes reviewers monthly features tools integrations accounting mobile growing cost "
    "business users when which than also automatic flexible limited reliable popular choice time "
    "tracking templates reminders currencies security export compared overall quickly however not"
)
_FLOURISHES = (
    "it’s",
    "“simple”",
    "—",
    "€12",
    "naïve",
    "4.5/5",
    "e.g.",
    "(2026)",
    "✅",
    "and…",
    "🚀",
)


def answers_study(runs: int = RUNS, seed: int = 1) -> tuple[list[InputFile], Study]:
    """Runs with answers of about 2 kB that name some of 40 brands, and 8 citations each."""
    maker = _RunMaker(seed)
    rows = ((*run, maker.answer(prompt), maker.citations(prompt)) for prompt, run in _runs(runs))
    return [csv_file("answers.csv", _HEADINGS.format("answer"), rows)], _study(runs)


def listed_study(runs: int = RUNS, seed: int = 1) -> tuple[list[InputFile], Study]:
    """Runs with a list of brands and 8 citations each. More runs mean more prompts."""
    maker = _RunMaker(seed)
    rows = (
        (*run, "|".join(maker.names(prompt)), maker.citations(prompt))
        for prompt, run in _runs(runs)
    )
    return [csv_file("listed.csv", _HEADINGS.format("brands"), rows)], _study(runs)


def responses_study(runs: int = 2_000, seed: int = 1) -> tuple[list[InputFile], Study]:
    """A file for each run, as a script saves them: one line of JSON around a raw response."""
    maker, files = _RunMaker(seed), []
    for number, (prompt, (key, text, engine, model, run, time, _)) in enumerate(_runs(runs)):
        message = {"role": "assistant", "content": maker.answer(prompt)}
        response = {
            "id": f"invented-{number}",
            "object": "chat.completion",
            "model": model,
            "choices": [{"index": 0, "finish_reason": "stop", "message": message}],
            "citations": maker.citations(prompt).split("|"),
        }
        asked = {"prompt_id": key, "prompt": text, "engine": engine, "run": run, "time": time}
        line = json.dumps({**asked, "response": response}) + "\n"
        files.append(InputFile(f"{key}-{engine}-{run}.json", line.encode()))
    return files, replace(_study(runs), trial=None)


def _brands() -> tuple[Brand, ...]:
    names = [stem + ending for ending in _ENDINGS for stem in _STEMS]
    return tuple(
        Brand(name, (f"{name} Cloud", f"{name[:4].upper()}{place}X"), (_domain(name),))
        for place, name in enumerate(names)
    )


def _domain(name: str) -> str:
    return f"{name.lower().replace(' ', '').replace('é', 'e')}.example"


def _prompt_count(runs: int) -> int:
    return -(-runs // (len(ENGINES) * DAYS))


def _study(runs: int) -> Study:
    brands = _brands()
    prompts = [f"p{number + 1}" for number in range(min(_prompt_count(runs), 40))]
    return Study(
        title="Synthetic benchmark study",
        synthetic=True,
        target=brands[0].name,
        brands=brands,
        trial=Trial(
            targets=tuple(prompts[::2]),
            controls=tuple(prompts[1::2]),
            intervention=START + timedelta(days=DAYS // 2),
            end=START + timedelta(days=DAYS - 1),
        ),
    )


def _runs(runs: int) -> Iterator[tuple[int, tuple[str, ...]]]:
    """Each run's prompt number, and its fields up to the status."""
    days = [(str(offset + 1), START + timedelta(days=offset)) for offset in range(DAYS)]
    grid = product(days, range(_prompt_count(runs)), ENGINES)
    for (run, day), prompt, engine in islice(grid, runs):
        text = f"Which invoicing tool suits business type {prompt + 1}?"
        time = f"{day}T{6 + prompt // 60 % 12:02}:{prompt % 60:02}:00Z"
        yield prompt, (f"p{prompt + 1}", text, engine, f"invented-{engine[:2]}", run, time, "ok")


class _Chance(Chance):
    def below(self, count):
        return self.pick(range(count))

    def favoured(self, options):
        """A pick with a long tail: the first few options come up most of the time."""
        share = self.share()
        squared = share * share
        return options[int(squared * squared * len(options))]


class _RunMaker:
    def __init__(self, seed: int) -> None:
        self._chance = _Chance(seed)
        self._brands = _brands()
        self._words = _VOCABULARY.split()
        self._sentences = [self._sentence() for _ in range(5_000)]
        self._sites = [f"www.{self._chance.pick(self._words)}{n}.example" for n in range(4_000)]
        for place, brand in enumerate(self._brands):
            self._sites[place * 3] = brand.domains[0]

    def names(self, prompt: int) -> list[str]:
        """Each prompt has favourites of its own. Some brands go by an alias."""
        chance, count = self._chance, len(self._brands)
        places = [(chance.favoured(range(count)) * 7 + prompt % 5) % count for _ in range(8)]
        brands = [self._brands[place] for place in dict.fromkeys(places)]
        return [chance.pick(b.aliases) if chance.share() < 0.2 else b.name for b in brands]

    def answer(self, prompt: int) -> str:
        pick, sentences, names = self._chance.pick, self._sentences, self.names(prompt)
        parts = [pick(sentences), "\n\n"]
        for place, name in enumerate(names, 1):
            parts.append(f"{place}. **{name}**: {pick(sentences)}\n   - {pick(sentences)}\n")
        parts.append(f"\nOverall, {pick(names)} is a safer choice than {pick(names)}.")
        if self._chance.share() < 0.3:
            site = self._chance.favoured(self._sites)
            parts.append(f" See [{site}](https://{site}/reviews?utm_source=assistant.example).")
        size = sum(map(len, parts))
        while size < _ANSWER_BYTES:
            parts.append(pick((" ", " ", "\n\n")) + pick(sentences))
            size += len(parts[-1])
        return "".join(parts)

    def citations(self, prompt: int) -> str:
        """A prompt keeps returning to a few of its pages, and meets most of the others once."""
        urls = []
        for _ in range(CITATIONS):
            page = self._chance.favoured(range(300))
            spread = (page * 7_919 + prompt * 104_729) % 10_007 / 10_007
            site = self._sites[int(spread * spread * spread * len(self._sites))]
            tracking = "?utm_source=assistant.example" if page % 4 == 0 else ""
            urls.append(f"https://{site}/guide/{prompt}-{page}{tracking}")
        return "|".join(urls)

    def _sentence(self) -> str:
        chance = self._chance
        words = [chance.pick(self._words) for _ in range(8 + chance.below(12))]
        if chance.share() < 0.2:
            words[1 + chance.below(6)] = chance.pick(_FLOURISHES)
        return " ".join(words).capitalize() + "."
