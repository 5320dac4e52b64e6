"""numba's compiler, without the work that kernels do not need. It relies on numba's insides.

numba turns every function that a kernel calls into machine code, which is never run, because the
kernel gets a copy of its own. Here only the kernel becomes machine code. Each function is still
optimised alone first: the passes of self-play are not vectorised otherwise.
"""

from types import SimpleNamespace
from typing import Any

import numba
from numba.core import compiler, typed_passes, untyped_passes
from numba.core.codegen import JITCodeLibrary, JITCPUCodegen

from cranium.engine.errors import CraniumError

# For `with` blocks, inner functions and whole-array arithmetic, which no kernel has.
_NEEDLESS = (
    untyped_passes.WithLifting,
    untyped_passes.InlineClosureLikes,
    typed_passes.NopythonRewrites,
)


def expect(owner: Any, *names: str) -> None:
    """A patch of something that has moved would do nothing in silence, so it stops the program."""
    for name in names:
        if not hasattr(owner, name):
            kind = owner if isinstance(owner, type) else type(owner)
            raise CraniumError(
                f"{kind.__name__}.{name} has changed in numba {numba.__version__}; install an "
                "earlier numba, or a later Cranium Lab"
            )


expect(JITCodeLibrary, "_optimize_functions", "_finalize_final_module", "get_pointer_to_function")
expect(JITCPUCodegen, "_function_pass_manager", "set_env")
expect(compiler.CompilerBase, "define_pipelines")


class _Library(JITCodeLibrary):  # type: ignore[misc]
    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout
        for function in module.functions:
            if not function.is_declaration:  # numba sets up its passes even for those
                passes, builder = self._codegen._function_pass_manager()
                passes.run(function, builder)


class _InlinedLibrary(_Library):
    """It is linked into its callers, and never loaded."""

    codegen = SimpleNamespace(set_env=lambda *_: None)

    def _finalize_final_module(self) -> None:
        expect(self, "_finalized")
        self._finalized = True

    def get_pointer_to_function(self, _: str) -> int:
        self._ensure_finalized()
        return 0


class Kernel(compiler.CompilerBase):  # type: ignore[misc]
    library = _Library
    needless: tuple[type, ...] = _NEEDLESS

    def define_pipelines(self) -> list[Any]:
        state = self.state
        expect(state, "library")
        state.library = self.library(state.targetctx.codegen(), state.func_id.func_qualname)
        state.library.enable_object_caching()
        pipeline = compiler.DefaultPassBuilder.define_nopython_pipeline(state)
        pipeline.passes = [step for step in pipeline.passes if step[0] not in self.needless]
        pipeline.finalize()
        return [pipeline]


class Inlined(Kernel):
    library = _InlinedLibrary
