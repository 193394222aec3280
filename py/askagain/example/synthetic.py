"""A complete study of invented answers, with a known effect for the trial to find."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import date, timedelta
from typing import NamedTuple

from askagain.example import market
from askagain.example.chance import Chance
from askagain.example.market import TARGET, TRIAL_PAGE, Vendor
from askagain.example.site import site_files
from askagain.model.reading import InputFile
from askagain.model.study import DoorEntry, Engine, Prompt, Robots, Study, Trial

# Added, from the intervention on, to the chance that a target prompt's answer names the target.
PLANTED_EFFECT = 0.25

WEEKS = 8
START = date(2026, 3, 2)
INTERVENTION = START + timedelta(weeks=4)
MODEL_CHANGE = START + timedelta(weeks=6)
END = START + timedelta(weeks=WEEKS, days=-1)
CHANGED_ENGINE = "Gemini"

HEADINGS = "prompt_id,prompt,engine,model,run,time,status,answer,citations,search_results,queries"


class _InventedEngine(NamedTuple):
    column: int  # in the market's tables
    name: str
    model: str
    tracking: str
    numbered: float  # the share of answers that are numbered lists
    cites_vendor: float


_ENGINES = (
    _InventedEngine(0, "ChatGPT", "invented-c1", "?utm_source=assistant.example", 0.9, 0.3),
    _InventedEngine(1, "Perplexity", "invented-p1", "", 0.8, 0.5),
    _InventedEngine(2, CHANGED_ENGINE, "invented-g1", "#:~:text=invoicing", 0.7, 0.2),
)
_NEW_MODEL = _ENGINES[2]._replace(model="invented-g2", numbered=0.9, cites_vendor=0.45)
# A blank answer is a failure too, whatever its status says.
_FAILURES = ("timeout", "timeout", "timeout", "error", "error", "refusal", "truncated", "ok")
_FAILURE_RATE = 0.02
_OWN_PAGES = ("", "/pricing", "/features")


class _Question(NamedTuple):
    prompt: Prompt
    odds: float  # that an answer names the target
    treated: bool


def synthetic_study(seed: int = 1) -> tuple[list[InputFile], Study]:
    """The same seed gives the same bytes on every platform."""
    questions = list(_questions())
    rows = _rows(questions, Chance(seed))
    site = site_files(START, INTERVENTION, END, Chance(seed))
    return [csv_file("synthetic-runs.csv", HEADINGS, rows), *site], _study(questions)


def _questions() -> Iterator[_Question]:
    for place, pair in enumerate(market.PAIRS):
        locale = "en-US" if place % 3 == 0 else "en-GB"
        origin = "generated" if place % 4 == 3 else "observed"
        for arm, text in enumerate(pair.questions):
            traits = (locale, pair.intent, pair.stage, origin, pair.topic)
            prompt = Prompt(f"p{2 * place + arm + 1:02}", text, "1", *traits)
            yield _Question(prompt, pair.odds, treated=arm == 0)
    for prompt in market.BRANDED:
        yield _Question(prompt, 60.0, treated=False)


def _study(questions: list[_Question]) -> Study:
    arms = [question for question in questions if question.prompt not in market.BRANDED]
    return Study(
        title=f"Synthetic example: {TARGET} in invoicing software",
        question=f"How often is {TARGET} named to buyers, and did its new guide change that?",
        synthetic=True,
        target=TARGET,
        brands=tuple(vendor.brand for vendor in market.VENDORS),
        roster=tuple(question.prompt for question in questions),
        engines=tuple(Engine(engine.name, "API") for engine in _ENGINES),
        schedule="Every prompt on every engine each morning, and on most Wednesday afternoons",
        start=START,
        end=END,
        sources=market.SOURCE_ROLES,
        doors=(DoorEntry(TRIAL_PAGE, day=INTERVENTION, indexed=True, note="Found by its title"),),
        robots=(Robots("tallyvane.example", market.ROBOTS, START),),
        trial=Trial(
            targets=tuple(question.prompt.id for question in arms if question.treated),
            controls=tuple(question.prompt.id for question in arms if not question.treated),
            start=START,
            intervention=INTERVENTION,
            end=END,
            checkpoints=(INTERVENTION + timedelta(days=13),),
            page=TRIAL_PAGE,
            retrievable=True,
        ),
    )


def _rows(questions: list[_Question], chance: Chance) -> Iterator[tuple[str, ...]]:
    cells = [_Leanings(question, engine, chance) for question in questions for engine in _ENGINES]
    for offset in range(WEEKS * 7):
        day = START + timedelta(days=offset)
        for place, cell in enumerate(cells):
            yield cell.row(day, f"{day}T{8 + place // 60:02}:{place % 60:02}:00Z")
        for place, cell in enumerate(cells if day.weekday() == 2 else ()):
            if chance.share() < 0.9:
                yield cell.row(day, f"{day}T{15 + place // 60}:{place % 60:02}:00Z")


def _fit(vendor: Vendor, topic: str) -> float:
    """The factor by which the topic multiplies a vendor's odds."""
    if vendor.strength == topic:
        return 5.0
    return 0.1 if topic == market.WON_TOPIC and vendor.brand.name != TARGET else 1.0


class _Leanings:
    """One prompt on one engine, with random preferences that are fixed for the whole study."""

    def __init__(self, question: _Question, engine: _InventedEngine, chance: Chance) -> None:
        self._question, self._engine, self._chance = question, engine, chance
        self._runs = 0
        topic = question.prompt.topic
        self._shares = []
        for vendor in (*market.VENDORS, *market.UNTRACKED):
            leaning = question.odds if vendor.brand.name == TARGET else 0.4 + 1.2 * chance.share()
            odds = vendor.odds[engine.column] * leaning * _fit(vendor, topic)
            self._shares.append((vendor, odds / (1 + odds)))
        self._sites = [
            (f"https://{site}/{topic}", shares[engine.column] * (0.5 + chance.share()))
            for site, shares in market.SITES
        ]
        words = question.prompt.text.lower().rstrip("?.")
        self._queries = (words, f"{words}|invoicing software {topic} reviews")

    def row(self, day: date, time: str) -> tuple[str, ...]:
        chance, prompt, engine = self._chance, self._question.prompt, self._engine
        if engine.name == CHANGED_ENGINE and day >= MODEL_CHANGE:
            engine = _NEW_MODEL
        self._runs += 1
        run = (prompt.id, prompt.text, engine.name, engine.model, str(self._runs), time)
        if chance.share() < _FAILURE_RATE:
            return (*run, chance.pick(_FAILURES), "", "", "", "")
        lifted = self._question.treated and day >= INTERVENTION
        vendors = self._vendors(PLANTED_EFFECT if lifted else 0.0)
        cited, passed_over = self._sources(vendors, engine, lifted)
        return (
            *run,
            "ok",
            self._answer(vendors, engine),
            "|".join([url + engine.tracking for url in cited]),
            "|".join(cited + passed_over),
            chance.pick(self._queries),
        )

    def _vendors(self, lift: float) -> list[Vendor]:
        """The vendors that one answer names, the likelier ones mostly first."""
        share, named = self._chance.share, []
        for vendor, usual in self._shares:
            likelihood = usual + lift if vendor.brand.name == TARGET else usual
            if share() < likelihood:
                named.append((-likelihood - 0.6 * share(), vendor.brand.name, vendor))
        return [vendor for _, _, vendor in sorted(named)]

    def _answer(self, vendors: list[Vendor], engine: _InventedEngine) -> str:
        chance = self._chance
        if not vendors:
            return market.NO_BRANDS
        numbered = chance.share() < engine.numbered
        lines = [chance.pick(market.OPENINGS), ""]
        for place, (brand, _, _, blurbs) in enumerate(vendors, 1):
            name = brand.aliases[0] if brand.aliases and chance.share() < 0.2 else brand.name
            lines.append(f"{f'{place}.' if numbered else '-'} **{name}** – {chance.pick(blurbs)}.")
        closing = chance.pick(market.CLOSINGS)
        if chance.share() < 0.006:
            closing = f"I could not find recent prices for {chance.pick(vendors).brand.name}."
        return "\n".join([*lines, "", closing])

    def _sources(
        self, vendors: list[Vendor], engine: _InventedEngine, lifted: bool
    ) -> tuple[list[str], list[str]]:
        """The pages cited, and those that the search returned but the answer did not cite."""
        share = self._chance.share
        cited: list[str] = []
        passed_over: list[str] = []
        for url, likelihood in self._sites:
            if (draw := share()) < likelihood * 1.3:
                (cited if draw < likelihood else passed_over).append(url)
        for vendor in vendors:
            if vendor.brand.domains and share() < engine.cites_vendor:
                page = self._chance.pick(_OWN_PAGES)
                blocked = (vendor.brand.name, page, engine.name) == (
                    TARGET,
                    "/pricing",
                    "Perplexity",
                )
                cited.append(f"https://{vendor.brand.domains[0]}{'' if blocked else page}")
        names_target = market.VENDORS[0] in vendors
        if lifted and (draw := share()) < 0.7:
            (cited if names_target and draw < 0.45 else passed_over).append(TRIAL_PAGE)
        topic = self._question.prompt.topic
        lost = topic == market.LOST_TOPIC
        if vendors and not names_target and share() < (0.85 if lost else 0.2):
            cited.append(f"https://{market.RIVALS_SITE}/{topic}")
        if lost and share() < 0.6:
            passed_over.append(market.PASSED_OVER_PAGE)
        return cited, passed_over


def csv_file(name: str, headings: str, rows: Iterable[Sequence[str]]) -> InputFile:
    # Several times as fast as csv.writer on long fields, which matters in the browser.
    lines = [f"{','.join(map(_field, row))}\n".encode() for row in rows]
    return InputFile(name, b"".join([f"{headings}\n".encode(), *lines]))


def _field(text: str) -> str:
    if "," in text or "\n" in text or '"' in text:
        return '"' + text.replace('"', '""') + '"'
    return text
