import errno
import importlib.util

import pytest
from numba.core.caching import IndexDataCacheFile

from cranium.engine import jit


@pytest.fixture
def load(tmp_path, monkeypatch):
    """Gives a kernel as a new process would find it."""
    monkeypatch.setattr(jit, "_CACHE", tmp_path / "cache")
    (file := tmp_path / "twice.py").write_text(
        "from cranium.engine.jit import kernel\n@kernel\ndef twice(x):\n    return 2 * x\n"
    )

    def kernel():
        spec = importlib.util.spec_from_file_location("twice", file)
        spec.loader.exec_module(module := importlib.util.module_from_spec(spec))
        return module.twice

    return kernel


@pytest.mark.parametrize("kept", [0, 0.5])
@pytest.mark.parametrize("ending", ["nbi", "nbc"])
def test_a_damaged_cache_file_mends_itself(load, tmp_path, ending, kept):
    load()(1)
    [file] = tmp_path.rglob(f"*.{ending}")
    file.write_bytes(file.read_bytes()[: int(kept * file.stat().st_size)])
    for hits in 0, 1:
        twice = load()
        assert (twice(4), twice.stats.cache_hits.total()) == (8, hits)


def test_a_full_disk_stops_nothing_and_leaves_no_wrong_entry(load, tmp_path, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    load()(1)
    next(tmp_path.rglob("*.nbi")).unlink()  # the whole numbers' code stays, under the first name
    with monkeypatch.context() as patch:
        patch.setattr(IndexDataCacheFile, "_save_data", full)
        assert load()(0.25) == 0.5
    assert load()(0.25) == 0.5
