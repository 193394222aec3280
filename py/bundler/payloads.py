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


def payload_element(name: str, content: bytes) -> str:
    """An inert element that holds `content`, gzipped and in base64."""

    def compress(folder: Path) -> None:
        (folder / "content.gz").write_bytes(gzip.compress(content, mtime=0))

    folder = cached_folder(f"{name}-payload", digest(content), compress)
    text = base64.b64encode((folder / "content.gz").read_bytes()).decode()
    return f'<script type="application/gzip" data-payload="{name}">{text}</script>'
