"""The running account of one file: its guesses, its rows and its problems."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from functools import lru_cache

from askagain.model.limits import MAX_INPUT_BYTES, MAX_RUNS
from askagain.model.problem import Action, InputError, Problem, question
from askagain.model.reading import UNREAD, Choice, ColumnUse, FileReport, Guess

MOST_OF_A_KIND = 5
MOST_ROWS_LISTED = 5000
SPLIT_THE_STUDY = "Split the study by period or by engine, and open one part at a time."


def quoted(text: str, most: int = 60) -> str:
    line = " ".join(text[: most * 4].split())
    return f"“{line if len(line) <= most else line[: most - 1] + '…'}”"


@lru_cache(maxsize=256)
def _guess(option: str, label: str, value: str, *choices: tuple[str, str]) -> Guess:
    """Shared, since thousands of files may each be offered the same choices."""
    return Guess(option, label, value, tuple(Choice(*pair) for pair in choices))


@dataclass
class Ledger:
    name: str
    _: KW_ONLY
    kind: str = ""  # such as "CSV"
    layout: str = ""  # such as "one row per run"
    size: int = 0  # in bytes, after unzipping
    headings: tuple[str, ...] = ()
    columns: tuple[ColumnUse, ...] = ()  # once their uses are known
    choices: tuple[Choice, ...] = ()
    roles: Mapping[str, str] = field(default_factory=dict)
    filled: frozenset[str] = frozenset()  # the headings that have something under them
    made_of: dict[str, list[str]] = field(default_factory=dict)
    left_out: list[str] = field(default_factory=list)
    workbook: str = ""
    preview: Callable[[], tuple[tuple[str, ...], ...]] = tuple  # built only when a report needs it
    further_sheets: Mapping[str, bool] = field(default_factory=dict)  # whether each is like this
    rows_read: int = 0
    rows_used: int = 0
    aside: Counter[str] = field(default_factory=Counter)
    rows_aside: list[tuple[int, str, str]] = field(default_factory=list)
    guesses: dict[str, Guess] = field(default_factory=dict)
    warnings: list[Problem] = field(default_factory=list)
    warned: Counter[str] = field(default_factory=Counter)

    def copy(self) -> "Ledger":
        return replace(
            self,
            aside=self.aside.copy(),
            rows_aside=self.rows_aside.copy(),
            left_out=self.left_out.copy(),
            guesses=self.guesses.copy(),
            warnings=self.warnings.copy(),
            warned=self.warned.copy(),
        )

    def guess(
        self, option: str, label: str, value: str, choices: Mapping[str, str] | None = None
    ) -> None:
        self.guesses[option] = _guess(option, label, value, *(choices or {}).items())

    def set_aside(self, row: int, reason: str, text: str = "") -> None:
        self.aside[reason] += 1
        if len(self.rows_aside) < MOST_ROWS_LISTED:
            self.rows_aside.append((row, reason, quoted(text, 120)[1:-1]))

    def withdraw(self, rows: Sequence[int], reason: str) -> None:
        """Set aside rows that had been counted as used."""
        self.rows_used -= len(rows)
        for row in rows:
            self.set_aside(row, reason)

    def action(self, label: str, **options: object) -> Action:
        """A button that sets some of this file's options."""
        return Action(label, {"files": {self.name: options}})

    def warn(
        self, code: str, message: str, remedy: str, row: int | None = None, column: str = ""
    ) -> None:
        """Reports a decision that needs no answer."""
        self.warned[code] += 1
        if self.warned[code] <= MOST_OF_A_KIND:
            problem = Problem(message, remedy, self.name, row, column or None, "warning", code)
            self.warnings.append(problem)

    def ask(
        self,
        code: str,
        message: str,
        setting: str,
        *actions: Action,
        row: int | None = None,
        topic: str = "",
        as_read: str = "",
    ) -> None:
        """`setting` is a remedy that ends with the key of this file's options."""
        remedy = setting if setting.endswith(".") else f"{setting} under files.{self.name}."
        problem = Problem(
            message, remedy, self.name, row, code=code, topic=f"{self.name}:{topic}".rstrip(":")
        )
        if sum(one.doubt for one in self.warnings) < MOST_OF_A_KIND:
            self.warnings.append(question(problem, *actions, as_read=as_read))

    def error(
        self,
        code: str,
        message: str,
        remedy: str,
        row: int | None = None,
        column: str = "",
        *,
        page_remedy: str = "",
        actions: Sequence[Action] = (),
    ) -> InputError:
        problem = Problem(message, remedy, self.name, row, column or None, code=code)
        return InputError(replace(problem, page_remedy=page_remedy, actions=tuple(actions)))

    def no_runs(self) -> InputError:
        remedy = "Add a line for each run, such as r1,Acme|Beta."
        return self.error("no_runs", "There are no runs here.", remedy)

    def too_many_runs(self) -> InputError:
        message = f"This takes the study past the limit of {MAX_RUNS:,} runs."
        return self.error("limit", message, SPLIT_THE_STUDY)

    def too_large(self) -> InputError:
        message = f"This takes the input past the limit of {MAX_INPUT_BYTES // 10**6} MB."
        return self.error("limit", message, SPLIT_THE_STUDY)

    def problems(self) -> list[Problem]:
        rest = [
            Problem(
                f"{count - MOST_OF_A_KIND:,} more like these are not listed.",
                "The same remedy applies.",
                self.name,
                severity="warning",
                code=code,
            )
            for code, count in self.warned.items()
            if count > MOST_OF_A_KIND
        ]
        return self.warnings + rest

    def report(self) -> FileReport:
        return FileReport(
            self.name,
            ", ".join(filter(None, (self.kind, self.layout))) or "Not read",
            tuple(self.guesses.values()),
            tuple(
                replace(one, made_of=tuple(self.made_of[one.heading]))
                if one.heading in self.made_of
                else one
                for one in self.columns or (ColumnUse(h, UNREAD) for h in self.headings)
            ),
            self.choices,
            self.roles,
            self.preview(),
            self.rows_read,
            self.rows_used,
            dict(+self.aside),
            tuple(sorted(self.rows_aside)),
            left_out=tuple(dict.fromkeys(self.left_out)),
            workbook=self.workbook,
        )

    def failure_report(self) -> FileReport:
        """The report of a file that was not taken in, so that none of its rows count."""
        return replace(self.report(), rows_read=0, rows_used=0, set_aside={}, rows_aside=())
