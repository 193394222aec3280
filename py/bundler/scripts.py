"""Bundling TypeScript and CSS with esbuild."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from bundler.paths import BUNDLER, NODE_MODULES, SITE
from bundler.process import node_program, run_quietly


@dataclass(frozen=True)
class Bundle:
    """Minified code, and the files it came from, relative to site/."""

    code: str
    inputs: list[str]


def bundle_page_script(entry: Path) -> Bundle:
    """A classic script: a module would not run until every payload had been parsed."""
    return _bundle(entry, format="iife")


def bundle_stylesheet(entry: Path) -> Bundle:
    """One stylesheet, with what it imports and its images inlined."""
    return _bundle(entry, loader={".svg": "dataurl", ".png": "dataurl"})


def bundle_with_pyodide(entry: Path, script_format: Literal["esm", "iife"]) -> Bundle:
    """A script that may contain Pyodide, which reads its own function names and address."""
    return _bundle(
        entry,
        format=script_format,
        banner={"js": '"use strict";'},  # Pyodide is written as modules, which are strict
        keepNames=True,
        # Otherwise each line of a stack trace repeats the whole script as a data: address.
        footer={"js": f"//# sourceURL={entry.stem}.js"},
        external=["node:*", "ws"],
        define={"import.meta.url": '"file:///pyodide/"'},
    )


def _bundle(entry: Path, **options: object) -> Bundle:
    settings = {
        "entryPoints": [str(entry)],
        "absWorkingDir": str(SITE),
        "nodePaths": [str(NODE_MODULES)],
        "bundle": True,
        "minify": True,
        "target": "es2022",
        "legalComments": "none",  # the page lists every licence in full
        **options,
    }
    output = run_quietly(
        [node_program("node"), BUNDLER / "node" / "bundle.mjs", json.dumps(settings)],
        failure=f"Could not bundle {entry.name}.",
    )
    return Bundle(**json.loads(output))
