"""ESTIMATES of self-play on processors that are not at hand: llvm-mca on the kernel's listing.

It takes `greedy` with fixed rates. llvm-mca assumes that no cache or branch is missed and that the
core is not shared, so its cycles are too few. They become a time only for Zen 1, where there is a
measurement to scale by. LLVM models the M1 as a far older Apple core.
This needs llvm-mca, and was written for its version 19.
"""

import re
import subprocess
from collections.abc import Iterator
from pathlib import Path

import processors

from benchmarks.report import Row
from cranium.engine.selfplay.lanes import LANES

CORES = {
    "znver1": "AMD Zen 1",
    "znver3": "AMD Zen 3",
    "skylake": "Intel Skylake",
    "apple-m1": "Apple M1",
    "neoverse-n1": "Arm Neoverse N1",
}
# On an EPYC with Zen 1's features, selfplay.c took 28.2 ns a turn, and the passes of an earlier
# kernel, for which this method gives 27.8 cycles, took 16.6 ns.
ZEN_1_C, ZEN_1_CYCLE = 28.2, 16.6 / 27.8


def one_round(llvm: str, assembly: str) -> list[str]:
    """The instructions that give every lane a turn.

    A loop over the lanes is written out in full. Any other block counts once, which stands in for
    the three or four games that end in a round.
    """
    instructions = []
    for function, source in re.findall(r"(?ms)^define [^@]*@(_ZN7cranium\w+)(.*?)^}", llvm):
        blocks = dict(re.findall(r'(?ms)^"?([\w.$]+)"?:(.*?)\n\n', source + "\n"))
        code = assembly.partition(f"\n{function}:")[2].partition(".Lfunc_end")[0]
        parts = re.split(r"(?m)^(?:\.LBB\w+|(?:#|//) %bb\.\d+): *(?:(?:#|//) %(\S+))?", code)
        for name, body in zip(parts[1::2], parts[2::2], strict=True):
            lines = re.findall(r"(?m)^\t(?!call|blr?\t|ret)[a-z].*", body)
            repeats = _repeats(name, blocks.get(name, ""), llvm) if name else 1
            if repeats is None and "passes" in function:
                raise ValueError(f"cannot tell how often {name} runs in {function}")
            instructions += lines * (1 if repeats is None else repeats)
    return instructions


def _repeats(name: str, body: str, llvm: str) -> int | None:
    """How often a block of LLVM runs; None for a loop that does not count between constants."""
    if not re.search(rf"label %{re.escape(name)}(,|$)", body):
        return 1
    notes = re.search(r"!llvm.loop (!\d+)", body)
    vectorised = re.search(r'(!\d+) = !{!"llvm.loop.isvectorized"', llvm)[1]
    if notes and re.search(rf"\n{notes[1]} = .*{vectorised}\b", llvm) and "vector" not in name:
        return 0  # the scalar twin of a vector loop, kept in case two fields overlap
    if below_zero := re.search(r"phi i64 \[ %math\d*, \S+ \], \[ -(\d+),", body):
        return int(below_zero[1])  # it counts up until it overflows
    for counter, end in re.findall(r"icmp (?:eq|ne) i64 (%\S+), (-?\d+)", body):
        if step := re.search(rf"{re.escape(counter)} = add .*i64 (%\S+), (-?\d+)", body):
            start = re.search(rf"{re.escape(step[1])} = phi .*\[ (-?\d+),", body)
            return (int(end) - int(start[1])) // int(step[2]) if start else None
    return None


def cycles_a_turn(core: str, instructions: list[str]) -> float:
    triple = processors.ARM_TRIPLE if core in processors.ARM else processors.INTEL_TRIPLE
    newest = max(Path("/usr/bin").glob("llvm-mca-*"), default="llvm-mca")  # as Debian names them
    command = [
        newest,
        f"-mtriple={triple}",
        f"-mcpu={core}",
        "-iterations=2",
        "-all-views=false",
        "-summary-view",
    ]
    report = subprocess.check_output(command, input="\n".join(instructions), text=True)
    return int(re.search(r"Total Cycles: +(\d+)", report)[1]) / 2 / LANES


def rows() -> Iterator[Row]:
    for core, name in CORES.items():
        [listing] = processors.report(core, "kernel")["kernel"]
        cycles = cycles_a_turn(core, instructions := one_round(**listing))
        estimate = f"{len(instructions) / LANES:.0f} instructions and {cycles:.1f} cycles a turn"
        if core == "znver1":
            times = ZEN_1_C / (nanoseconds := cycles * ZEN_1_CYCLE)
            estimate += f": about {nanoseconds:.1f} ns, {times:.1f}× C"
            yield Row(f"ESTIMATE: {name}", estimate, f"{ZEN_1_C} ns, there", "5×", times >= 5)
        else:
            yield Row(f"ESTIMATE: {name}", estimate)
