"""What the user can fix, as opposed to a crash, which is ours."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Problem:
    """What is wrong, where, and what to do about it.

    An error stops the work; a warning travels with the result. `row` counts from 1, as an editor
    or spreadsheet shows it. Problems that share a `code` are shown as one group.
    """

    message: str
    remedy: str
    file: str | None = None
    row: int | None = None
    column: str | None = None
    severity: Literal["error", "warning"] = "error"
    code: str = "input"

    @property
    def place(self) -> str:
        parts = [
            self.file,
            None if self.row is None else f"row {self.row}",
            self.column and (f"column “{self.column}”" if self.row else self.column),
        ]
        return ", ".join(part for part in parts if part)

    def __str__(self) -> str:
        return f"{self.place + ': ' if self.place else ''}{self.message} {self.remedy}"


class InputError(ValueError):
    """The input cannot be used as it is. `problems` says where and what to do."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__("\n".join(str(problem) for problem in problems))
        self.problems = problems


def refuse(message: str, remedy: str, *, field: str | None = None) -> InputError:
    """The error for a setting or a typed value, which has a name but no file or row."""
    return InputError(Problem(message, remedy, column=field, code="setting"))
