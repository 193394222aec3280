"""The binary parts of the page, in the form that site/src/engine reads."""

import base64
import gzip
import json
import struct
from collections.abc import Mapping
from pathlib import Path

from bundler.bytecode import compile_libraries, compile_package, compile_stdlib
from bundler.cache import cached_folder, digest
from bundler.prune import Imports, keep_files, module_name, reachable_modules

# The 85 characters from "(" on, with "}" standing in for "<", which could end the element.
HTML_SAFE_DIGITS = bytes.maketrans(
    bytes(range(ord("!"), ord("!") + 85)), bytes(range(ord("("), ord("(") + 85)).replace(b"<", b"}")
)


def python_payloads() -> dict[str, bytes]:
    """The pruned bytecode, in three packs so that a change to askagain recompresses only one."""
    parts = {
        "stdlib": compile_stdlib(),
        "libraries": compile_libraries(),
        "askagain": compile_package(),
    }
    graph = {
        name: part.imports.get(name, Imports())
        for part in parts.values()
        for name in map(module_name, part.files)
        if name
    }
    modules = reachable_modules(graph)
    return {name: pack(keep_files(part.files, modules)) for name, part in parts.items()}


def pack(files: Mapping[str, bytes]) -> bytes:
    """The length of an index, the index of paths and sizes as JSON, then the contents.

    Unlike a zip, JavaScript can hand this to Python's file system without copying it.
    """
    paths = sorted(files)
    index = json.dumps([[path, len(files[path])] for path in paths]).encode()
    return b"".join([struct.pack("<I", len(index)), index, *(files[path] for path in paths)])


def encode_payload(content: bytes) -> str:
    """Gzipped and in base 85, which makes the page a sixteenth smaller than base64 would."""
    ascii85 = base64.a85encode(gzip.compress(content, mtime=0)).replace(b"z", b"!!!!!")
    return ascii85.translate(HTML_SAFE_DIGITS).decode()


def payload_element(name: str, content: bytes) -> str:
    """An inert element that holds `content`."""

    def encode(folder: Path) -> None:
        (folder / "text").write_text(encode_payload(content), encoding="ascii")

    folder = cached_folder(f"{name}-payload", digest(content, Path(__file__)), encode)
    text = (folder / "text").read_text(encoding="ascii")
    return f'<script type="text/plain" data-payload="{name}">{text}</script>'
