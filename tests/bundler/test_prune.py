from bundler.guest.compile_archive import find_imports
from bundler.prune import Imports, keep_files, reachable_modules


def test_imports_are_split_by_when_they_run():
    source = b"""
from . import sibling
try:
    import csv
except ImportError:
    pass
if TYPE_CHECKING:
    import typing_only
if __name__ == "__main__":
    import doctest
class Reader:
    def read(self):
        from ..other import name
"""
    assert find_imports(source, "top/inner/module.py") == {
        "eager": ["csv", "top.inner.sibling"],
        "lazy": ["top.other.name"],
    }


def test_only_a_librarys_lazy_import_of_a_side_road_is_dropped():
    leaves = ["doctest", "pydoc", "tarfile", "csv", "unused", "library"]
    graph = dict.fromkeys(leaves, Imports()) | {
        "askagain": Imports(eager=["library.part.name"], lazy=["tarfile"]),
        "library.part": Imports(eager=["doctest"], lazy=["csv", "pydoc.help"]),
    }
    assert set(graph) - reachable_modules(graph) == {"pydoc", "unused"}


def test_data_files_follow_their_package():
    kept = ["kept/__init__.pyc", "kept/data/list.dat", "kept/fast.cpython-314-wasm32-emscripten.so"]
    dropped = ["kept/unused.pyc", "other/__init__.pyc", "other/list.dat"]
    assert list(keep_files(dict.fromkeys(kept + dropped, b""), {"kept", "kept.fast"})) == kept
