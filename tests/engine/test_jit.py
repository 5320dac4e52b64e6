import errno
import importlib.util
import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Event

import numba
import pytest
from filelock import FileLock
from numba.core.caching import IndexDataCacheFile

from cranium.cli.output import noting_compilation
from cranium.engine import jit

DIGESTS = """
from cranium.agents.running import fingerprints
from cranium.engine import jit
LOOP = "cranium.engine.selfplay.loop"
print(fingerprints.of_cranium(), *map(jit.source_digest, ("cranium.agents.bots.bayes", LOOP)))
"""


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


def test_a_command_says_once_that_it_compiles_and_not_when_it_loads(load, capsys):
    for told in f"{jit.NOTICE}\n", "":
        with noting_compilation():
            twice = load()
            assert (twice(1), twice(0.5)) == (2, 1)
        assert capsys.readouterr() == ("", told)
    assert not jit.is_compiling()


def test_a_kernel_that_another_process_is_compiling_is_waited_for_and_loaded(load, monkeypatch):
    ours, theirs, waiting = load(), load(), Event()
    monkeypatch.setattr(jit, "on_compiling", [waiting.set])
    with ThreadPoolExecutor() as threads, FileLock(f"{theirs._cache.index}.lock"):
        answer = threads.submit(ours, 4)
        assert waiting.wait(60)
        assert jit.is_compiling()
        theirs.compile((numba.int64,))  # so numba's own lock is free meanwhile
    assert (answer.result(), ours.stats.cache_hits.total()) == (8, 1)


def test_an_edit_in_any_folder_changes_the_digest_of_all_that_may_call_it(tmp_path):
    for package in "engine", "agents":
        shutil.copytree(Path(jit.__file__).parents[1] / package, tmp_path / "cranium" / package)

    def digests():
        # With no import hook of an editable install, `cranium` is the copy.
        path = os.pathsep.join([str(tmp_path), *sys.path])
        command, env = [sys.executable, "-S", "-c", DIGESTS], os.environ | {"PYTHONPATH": path}
        return subprocess.check_output(command, cwd=tmp_path, env=env).split()

    before = digests()
    for file, changes in [
        ("engine/solver/kernels.py", [True, True, True]),
        ("agents/card/rules.py", [True, True, False]),
    ]:
        with (tmp_path / "cranium" / file).open("a") as source:
            source.write("# edited\n")
        after = digests()
        assert [old != new for old, new in zip(before, after, strict=True)] == changes
        before = after


def test_a_numba_that_lacks_what_is_patched_stops_the_program():
    moved = "import numba.core.codegen as c; del c.CPUCodeLibrary._optimize_functions"
    command = sys.executable, "-c", f"{moved}; import cranium.engine.jit"
    ran = subprocess.run(command, capture_output=True, text=True)
    assert "JITCodeLibrary._optimize_functions has changed in numba" in ran.stderr
