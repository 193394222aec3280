"""Which of a study's files are the site's own, and what they say."""

import re
import zlib
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Literal

from askagain.decode.archive import Archive, is_gzip, is_zip
from askagain.decode.inflating import GZIP, Inflater
from askagain.decode.text import rough_text
from askagain.ingest.ledger import Ledger
from askagain.ingest.site.address_lists import AddressList, crawlers_listed, prefixes_in
from askagain.ingest.site.analytics import is_analytics, read_analytics
from askagain.ingest.site.consoles import console_report, read_console
from askagain.ingest.site.export_rows import ExportTable, csv_rows, filled_rows, table_of
from askagain.ingest.site.log_counts import MARK, read_counts
from askagain.ingest.site.logs import HEAD, counted, opening_of, reader_for
from askagain.model.grouping import grouped_by
from askagain.model.problem import InputError
from askagain.model.reading import InputFile, ReadError
from askagain.model.site import SiteFile
from askagain.model.study import FileOptions

SiteFormat = Literal["log", "addresses", "sitemap", "robots", "analytics", "console"]
_LARGEST = 60_000_000  # unzipped; a sitemap may have 50 MB
_MOST_TABLES = 12
_OWN_SHEET = rb'name="(?:Filt(?:ers?|res|ros)|M.{1,2}tad(?:ata|aten|onn.{1,2}es|atos))"'
_ROBOTS = r"(?i)(?:(?:#|sitemap:)[^\n]*\n\s*)*user-agent ?:"


def site_format(file: InputFile) -> SiteFormat | None:
    data = file.data
    if is_zip(data):
        return "console" if is_console_export(file) else None
    opening = opening_of(data[:HEAD])
    if data.startswith(MARK) or reader_for(opening):
        return "log"
    if opening.startswith("<") and re.search(r"<(?:\w+:)?(?:urlset|sitemapindex)\b", opening):
        return "sitemap"
    if opening.startswith(("{", "[", "<")):
        return "addresses" if prefixes_in(data) else None
    if re.match(_ROBOTS, opening):
        return "robots"
    headings = _headings_in(opening)
    return (
        "analytics" if is_analytics(headings) else "console" if console_report(headings) else None
    )


def _headings_in(opening: str) -> list[str]:
    line = re.match(r'(?:"?sep=.*\s*)?[\s,;]*([^\r\n]*)', opening)[1]  # type: ignore[index]
    return [cell.strip('" ') for cell in re.split(r"[,;\t]", line.rstrip(',;\t" '))]


def is_console_export(file: InputFile) -> bool:
    """Whether a zip or workbook holds only a search console's tables."""
    try:
        archive = Archive(file.name, file.data, _LARGEST, 50 * _MOST_TABLES, r"(?!__MACOSX/).*")
        if "xl/workbook.xml" in archive.names:
            if not re.search(_OWN_SHEET, archive.read("xl/workbook.xml")):
                return False
            headings = [one.headings for one in _tables(file, None, Ledger(file.name))]
        elif len(archive.names) <= _MOST_TABLES and all(n.endswith(".csv") for n in archive.names):
            headings = [_headings_in(opening_of(archive.read(name))) for name in archive.names]
        else:
            return False
    except InputError:
        return False
    return bool(headings) and all(map(console_report, filter(None, headings)))


def _gunzipped(file: InputFile, ledger: Ledger) -> bytes:
    if not is_gzip(file.data):
        return file.data
    inflater, data = Inflater(GZIP), bytearray()
    with suppress(zlib.error):
        for block in inflater.blocks(file.data):
            data += block
            if len(data) > _LARGEST:
                break
    if len(data) > _LARGEST or not inflater.is_at_end:
        message = f"It is damaged, or unpacks to over {_LARGEST // 10**6} MB."
        raise ledger.error("archive", message, "Download it again, or unpack it first.")
    return bytes(data)


def _tables(file: InputFile, encoding: str | None, ledger: Ledger) -> list[ExportTable]:
    if not is_zip(file.data):
        return [table_of("", csv_rows(_gunzipped(file, ledger), encoding, ledger), ledger)]
    archive = Archive(file.name, file.data, _LARGEST, only=r"(?!__MACOSX/).*")
    if "xl/workbook.xml" not in archive.names:
        sheets = {name: csv_rows(archive.read(name), encoding, ledger) for name in archive.names}
    else:
        from askagain.ingest.files.workbook import OpenBook

        book = OpenBook(file.data, _LARGEST, Ledger(file.name))
        sheets = {name: filled_rows(records) for name, records in book.all_records()}
    return [table_of(name, rows, ledger) for name, rows in sheets.items()]


def read_site_files(
    formats: Mapping[InputFile, SiteFormat], options: Mapping[str, FileOptions]
) -> dict[InputFile, tuple[SiteFile, Ledger]]:
    ledgers = {file: Ledger(file.name) for file in formats}
    read: dict[InputFile, tuple[SiteFile, Ledger]] = {}
    try:
        for file, kind in formats.items():
            ledger, own = ledgers[file], options.get(file.name, FileOptions())
            read[file] = replace(_read(file, kind, own, ledger), site=own.site or ""), ledger
            if read[file][0].lacks_host:
                ledger.guess("site", "Site, such as example.com", own.site or "")
        consoles = [file for file, kind in formats.items() if kind == "console"]
        for files in grouped_by(consoles, _export_of).values():
            _read_export(files, options, read)
    except InputError as error:  # with its report, the page lets the user remove that one file
        failed = (one for one in ledgers.values() if one.name == error.problems[0].file)
        raise ReadError(
            *error.problems, reports=tuple(one.failure_report() for one in failed)
        ) from None
    return read


def _export_of(file: InputFile) -> object:
    return file if is_zip(file.data) else file.name.rpartition("/")[0]


def _read_export(
    files: Sequence[InputFile],
    options: Mapping[str, FileOptions],
    read: dict[InputFile, tuple[SiteFile, Ledger]],
) -> None:
    by_name = {file.name: file for file in files}
    tables = [
        table
        for file in files
        for table in _tables(file, options.get(file.name, FileOptions()).encoding, read[file][1])
    ]
    for table, figures in read_console([one for one in tables if one.headings]):
        found, ledger = read[file := by_name[table.ledger.name]]
        read[file] = replace(found, figures=[*found.figures, *figures]), ledger
    if not any(read[file][0].figures for file in files):
        message = "This export lists no page, or only other addresses of pages, such as redirects."
        remedy = "For indexing, click a reason or the indexed pages, and export that list."
        read[files[0]][1].warn("no_pages", message, remedy)


def _read(file: InputFile, kind: SiteFormat, options: FileOptions, ledger: Ledger) -> SiteFile:
    found = SiteFile(name=file.name)
    if kind == "log":
        data = file.data
        counts = data if data.startswith(MARK) else counted(file.name, data)
        return replace(found, log=read_counts(counts, ledger))
    if kind == "analytics":
        return read_analytics(csv_rows(_gunzipped(file, ledger), options.encoding, ledger), ledger)
    if kind == "sitemap":
        return replace(found, sitemap=_sitemap(rough_text(_gunzipped(file, ledger)), ledger))
    if kind == "robots":
        ledger.kind = "robots.txt"
        return replace(found, robots=rough_text(_gunzipped(file, ledger)))
    if kind == "addresses":
        return replace(found, lists=_address_list(file, ledger))
    return found


def _sitemap(text: str, ledger: Ledger) -> list[str]:
    ledger.kind = "Sitemap"
    listed = re.findall(r"<loc>\s*(?:<!\[CDATA\[)?([^<\]]*)", text)
    if "sitemapindex" in text[:HEAD]:
        message = f"This lists {len(listed):,} other sitemaps, and no pages."
        ledger.warn("no_pages", message, "Download those, and open them too.")
        return []
    ledger.rows_read = ledger.rows_used = len(listed)
    return [one.strip().replace("&amp;", "&") for one in listed]


def _address_list(file: InputFile, ledger: Ledger) -> list[str]:
    prefixes, crawlers = prefixes_in(file.data), crawlers_listed(file.name)
    if not crawlers:
        message = "This is a list of addresses, but its name is that of no crawler counted here."
        ledger.warn(
            "unused_list", message, "If it is one's, name it after that, as in GPTBot.json."
        )
        return []
    try:
        AddressList(prefixes)
    except ValueError:
        raise ledger.error("file_type", "The list is damaged.", "Download it again.") from None
    ledger.kind = f"Addresses of {', '.join(crawlers)}"
    ledger.rows_read = ledger.rows_used = len(prefixes)
    return crawlers
