import pytest

from bundler import cache


@pytest.fixture(autouse=True)
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "CACHE", tmp_path)


def test_work_is_repeated_only_for_a_new_key():
    filled = []
    first = cache.cached_folder("part", "one", filled.append)
    assert cache.cached_folder("part", "one", filled.append) == first
    assert len(filled) == 1
    cache.cached_folder("part", "two", filled.append)
    assert len(filled) == 2
    assert not first.exists()


def test_interrupted_work_leaves_no_result():
    def interrupted(folder):
        (folder / "half").touch()
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        cache.cached_folder("part", "one", interrupted)
    folder = cache.cached_folder("part", "one", lambda folder: (folder / "whole").touch())
    assert [path.name for path in folder.iterdir()] == ["whole"]


def test_a_digest_tells_where_its_inputs_divide():
    assert cache.digest("ab", "c") != cache.digest("a", "bc")
