"""Self-play gives the same counts on every processor, and avoids what some are slow at."""

import json
import re
import sys
from functools import cache

import processors
import pytest
from llvmlite.binding import get_host_cpu_features

needs_avx2 = pytest.mark.skipif(not get_host_cpu_features().get("avx2"), reason="needs AVX2")


@cache
def on_haswell():
    return processors.report("haswell", "kernel", "hooks", "counts")


def instructions(report):
    assembly = "".join(listing["assembly"] for listing in report["kernel"] + report["hooks"])
    return set(re.findall(r"(?m)^\t([a-z]\w*)", assembly))


def as_json(counts):
    return json.loads(json.dumps(counts))


def test_a_processor_with_no_extensions_gives_the_same_counts():
    assert processors.report("generic", "counts")["counts"] == as_json(processors.counts())


@needs_avx2
def test_a_processor_with_avx2_alone_gives_the_same_counts():
    assert on_haswell()["counts"] == as_json(processors.counts())


@needs_avx2
def test_avx2_gets_vectors_but_no_mask_gather_or_fused_arithmetic():
    """Older AMD cores are slow at the first two. The last would round differently."""
    used = instructions(on_haswell())
    assert {"vpminub", "vsqrtpd"} <= used  # the move, and the strangers' normals
    assert not [name for name in used if re.search("maskmov|gather|fn?m(add|sub)", name)]


@pytest.mark.skipif(sys.platform != "linux", reason="llvmlite may lack other processors' code")
def test_the_kernels_compile_for_arm_with_no_fused_arithmetic():
    used = instructions(processors.report("apple-m1", "kernel", "hooks"))
    assert {"umin", "fsqrt"} <= used
    assert not used & {"fmadd", "fmsub", "fnmadd", "fnmsub", "fmla", "fmls"}
