"""Self-play as it compiles for other processors.

numba chooses its processor on import, so each has a process of its own, which runs this file.
"""

import json
import os
import platform
import subprocess
import sys

ARM = "apple-m1", "neoverse-n1"
ARM_TRIPLE, INTEL_TRIPLE = "aarch64-unknown-linux-gnu", "x86_64-unknown-linux-gnu"
ON_ARM = platform.machine().lower() in ("arm64", "aarch64")


def on(processor, *arguments):
    """The JSON that a Python program prints when numba compiles for this processor."""
    paths = os.pathsep.join(filter(None, sys.path))
    settings = {"NUMBA_CPU_NAME": processor, "NUMBA_CPU_FEATURES": "", "PYTHONPATH": paths}
    command = [sys.executable, *arguments]
    return json.loads(subprocess.check_output(command, env=os.environ | settings))


def report(processor, *parts):
    """What each of `kernel`, `hooks` and `counts` that is named gives on this processor."""
    return on(processor, __file__, *parts)


def kernel():
    from numba import int8, int32, int64

    from cranium.engine.selfplay import loop

    loop.play_games.compile((int64, int64, int8[::1], int32[::1]))
    return [_listing(compiled.library) for compiled in loop.play_games.overloads.values()]


def hooks():
    from cranium.engine.selfplay import hooks

    ours = hooks.draw_strangers, hooks.find_choosers, hooks.follow_plans, hooks.count_details
    return [_listing(hooks.compiled(hook)._library) for hook in ours]


def counts():
    from cranium.agents import simulate

    runs = ("four-teams", "greedy"), ("strangers", "greedy"), ("strangers", "bayes,greedy")
    return [simulate(*run, 20_000, threads=1).to_dict() | {"seconds": 0} for run in runs]


def _listing(library):
    library.codegen._tm.set_asm_verbosity(True)  # names each block as the LLVM does
    return {"llvm": library.get_llvm_str(), "assembly": library.get_asm_str()}


def _prepare_to_list():
    from llvmlite import binding

    if (arm := os.environ["NUMBA_CPU_NAME"] in ARM) != ON_ARM:  # such code is never run
        binding.initialize_all_targets()
        binding.initialize_all_asmprinters()
        binding.get_process_triple = lambda: ARM_TRIPLE if arm else INTEL_TRIPLE

    from numba.core.caching import FunctionCache

    FunctionCache.load_overload = FunctionCache.save_overload = lambda *_: None  # keeps no listing


if __name__ == "__main__":
    if "kernel" in sys.argv:
        _prepare_to_list()
    print(json.dumps({part: globals()[part]() for part in sys.argv[1:]}))
