"""Ways to build files and to damage them, for the unit tests and the fuzzer."""

import io
import json
import zipfile

import openpyxl

from askagain.decode.archive import Archive
from askagain.ingest.tables.shapes import SHAPES

SHEET = "xl/worksheets/sheet1.xml"
SPLINTERS = [
    *(bytes([mark]) for mark in b"\",;|\t\n\r[]{}:\\#'0\x00\xff"),
    *b"null true [] {} 1e999 \\ud800 -1 \xc2\xb2 \xef\xbb\xbf 99/99/99".split(),
    *"Quillo = ** ]( https:// .com %zz xn-- 1. NA 2200-12-31 ﷺ 나 \u0301 \u200b".encode().split(),
    *(b"brand", b"url", b"run", b"time", b"[1]"),
]
ODD_VALUES = [None, True, 0, -1.5, "", "x", "1", [], [[]], [None], ["x"], {}, [{}], {"type": []}]


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()


def zipped(members):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return data.getvalue()


def members_of(data):
    archive = Archive("a", data)
    return {name: archive.read(name) for name in archive.names}


def mutated_bytes(data, generator):
    data = bytearray(data)
    for _ in range(generator.randint(1, 4)):
        start = generator.randrange(len(data) + 1)
        source = generator.randrange(len(data) + 1)
        pieces = [b"", generator.choice(SPLINTERS), data[source : source + generator.randrange(40)]]
        data[start : start + generator.choice([0, 1, 5, 30])] = generator.choice(pieces)
    return bytes(data)


def mutated_value(value, generator):
    if generator.random() < 0.04:
        return generator.choice(ODD_VALUES)
    if isinstance(value, dict):
        kept = (key for key in value if generator.random() > 0.03)
        return {key: mutated_value(value[key], generator) for key in kept}
    return [mutated_value(item, generator) for item in value] if isinstance(value, list) else value


def mutated(path, generator):
    data = path.read_bytes()
    if path.suffix == ".csv" or generator.random() < 0.3:
        return mutated_bytes(data, generator) if generator.random() < 0.9 else data
    documents = data.splitlines() if path.suffix == ".jsonl" else [data]
    return "\n".join(json.dumps(mutated_value(json.loads(one), generator)) for one in documents)


def odd_options(generator):
    choices = [
        {"shape": generator.choice(list(SHAPES))},
        {"header_row": generator.randrange(4)},
        {"repeated_keys": "separate"},
        {"date_format": generator.choice(["dmy", "epoch", "excel", "%d %q"])},
        {"encoding": generator.choice(["utf-16", "cp1251", "hex", "idna", "utf-7"])},
    ]
    return generator.choice(choices + [{}] * 10)
