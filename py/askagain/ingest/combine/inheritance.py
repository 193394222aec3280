"""Reading next week's file as the user told us to read this week's."""

from collections.abc import Sequence
from dataclasses import replace

from askagain.ingest.reader import Reader
from askagain.model.progress import Progress
from askagain.model.reading import FileReport, InputFile, ReadError, Reading
from askagain.model.study import FileOptions, Study


def read_alike(
    reader: Reader, files: Sequence[InputFile], study: Study, progress: Progress
) -> Reading:
    """A file takes the choices that it lacks from the last earlier one with its headings."""
    while True:
        try:
            reading = reader.read(files, study, progress)
        except ReadError as error:
            if not (inherited := _inherited(error.reports, study)):
                raise
        else:
            if not (inherited := _inherited(reading.reports, study)):
                return reading
        study = replace(study, files=study.files | inherited)


def _inherited(reports: Sequence[FileReport], study: Study) -> dict[str, FileOptions]:
    """Only the layout is passed on, since a file's day, engine and sheet are its own."""
    latest: dict[tuple[str, ...], FileOptions] = {}
    inherited = {}
    for report in reports:
        own = study.files.get(report.name, FileOptions())
        layout = latest.get(report.headings)
        latest[report.headings] = own
        if report.headings and layout:
            filled = replace(
                own,
                shape=own.shape or layout.shape,
                date_format=own.date_format or layout.date_format,
                list_separator=own.list_separator or layout.list_separator,
                columns=layout.columns | own.columns,
            )
            if filled != own:
                inherited[report.name] = latest[report.headings] = filled
    return inherited
