"""Everyday Python that numba lacks, written again as Python that it has.

A helper method becomes a function of `self`. `max(xs, key=f)` becomes the largest of
`[(f(x), x) for x in xs]`. Lines keep their numbers, and the result is still vetted and guarded.
"""

import __future__

import ast
import builtins
import copy
import inspect
import linecache
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from types import CodeType, FunctionType
from typing import Any

import numpy as np
from numba import types
from numba.extending import overload, register_jitable

from cranium.engine.bots.compiling.vetting import where

_LIBRARIES = {"cranium", "numba", "numpy", "scipy", *sys.stdlib_module_names}
_OF_LISTS = np.argmax, np.argmin, np.max, np.min, np.sum, np.mean, np.std, np.exp, np.log, np.sqrt
_ITEM = ".item"  # no variable of a user's can have this name


def is_users(thing: object) -> bool:
    return inspect.isfunction(thing) and str(thing.__module__).split(".")[0] not in _LIBRARIES


def codes(code: CodeType) -> Iterator[CodeType]:
    """This, and that of every function and comprehension inside it."""
    yield code
    for inner in filter(inspect.iscode, code.co_consts):
        yield from codes(inner)


_parsing = threading.Lock()  # Python 3.11 may fail if two threads parse at once


def tree_of(function: Any) -> ast.FunctionDef | None:
    """Its source, if there is any that gives the very code that runs.

    The function keeps it, and so takes it along when it is pickled for another machine.
    """
    code, tree = vars(function).get("__tree__", (None, None))
    if code != function.__code__:
        with _parsing:
            vars(function)["__tree__"] = _, tree = function.__code__, _parsed(function.__code__)
    return tree  # type: ignore[no-any-return]


def _parsed(code: CodeType) -> ast.FunctionDef | None:
    flags = code.co_flags & __future__.annotations.compiler_flag
    with suppress(SyntaxError, ValueError, StopIteration):
        file = ast.parse("".join(linecache.getlines(code.co_filename)))
        part = next(s for s in file.body if (s.end_lineno or 0) >= code.co_firstlineno)
        for whole in ast.Module([part], []), file:  # a notebook compiles a statement at a time
            if code in codes(compile(whole, code.co_filename, "exec", flags, dont_inherit=True)):
                return next(
                    node
                    for node in ast.walk(part)
                    if isinstance(node, ast.FunctionDef)
                    and node.name == code.co_name
                    and (node.decorator_list[0] if node.decorator_list else node).lineno
                    == code.co_firstlineno
                )
    return None


class Rewriter:
    """Makes the copies of one class's methods, and of all the user's functions that they call.

    `parts` are the attributes that hold a piece of the briefing. `register` lets numba call a copy.
    """

    def __init__(self, kind: type, parts: frozenset[str], register: Callable[..., Any]) -> None:
        self.kind, self.parts, self._register = kind, parts, register
        self.methods: list[Any] = []  # whatever is given the record as `self`
        self.files: set[str] = set()
        self.helpers: set[str] = set()  # the class's attributes that have become functions
        self.faults: list[str] = []
        self.unread: list[str] = []  # the functions whose source was not found
        self._copies: dict[tuple[Any, bool], Any] = {}

    def copy(self, function: Any, is_method: bool = True) -> Any:
        if (key := (function, is_method)) in self._copies:
            if self._copies[key] is None:
                code = function.__code__
                place = where(code.co_filename, code.co_firstlineno)
                self.faults.append(f"{code.co_name} calls itself {place}")
            return self._copies[key]
        self._copies[key] = None
        if inspect.isfunction(function):
            ours = str(function.__module__).startswith("cranium.")
            function = self._register(function if ours else self._rewritten(function, is_method))
            self.methods += [function] * is_method
        self._copies[key] = function
        return function

    def _rewritten(self, function: FunctionType, is_method: bool) -> FunctionType:
        code, scope, closure = function.__code__, function.__globals__, function.__closure__
        self.files.add(code.co_filename)
        tree = copy.deepcopy(tree_of(function))
        if tree and not any(isinstance(node, ast.Nonlocal) for node in ast.walk(tree)):
            cells = zip(code.co_freevars, closure or (), strict=True)
            scope, closure = scope | {name: cell.cell_contents for name, cell in cells}, None
            tree.decorator_list, tree.args.defaults = [], []
            tree.body = list(map(_Body(self, tree, code, scope, is_method).visit, tree.body))
            module = ast.fix_missing_locations(ast.Module([tree], []))
            made = codes(compile(module, code.co_filename, "exec", dont_inherit=True))
            code = next(one for one in made if one.co_name == tree.name)
            if not any(isinstance(node, ast.Try | ast.With) for node in ast.walk(tree)):
                # From Python 3.12, a comprehension has a handler that numba may take for a `try`.
                code = code.replace(co_exceptiontable=b"")
        elif not tree:
            self.unread.append(code.co_name)
        twin = FunctionType(code, scope, code.co_name, function.__defaults__, closure)
        twin.__kwdefaults__, twin.__module__ = function.__kwdefaults__, str(function.__module__)
        return twin


class _Body(ast.NodeTransformer):
    def __init__(
        self,
        rewriter: Rewriter,
        tree: ast.FunctionDef,
        code: CodeType,
        scope: dict[str, Any],
        is_method: bool,
    ) -> None:
        self.rewriter, self.scope = rewriter, scope
        self.me = tree.args.args[0].arg if is_method and tree.args.args else None
        self.locals = {name for one in codes(code) for name in one.co_varnames + one.co_cellvars}
        owners = [name for name in code.co_qualname.split(".")[:-1] if name != "<locals>"]
        self.private = f"_{owners[-1].lstrip('_')}" if owners else ""

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        self.generic_visit(node)
        node.attr, inner = self.mangled(node.attr), node.value
        if isinstance(inner, ast.Attribute) and self.is_me(inner.value):
            if inner.attr in self.rewriter.parts and isinstance(node.ctx, ast.Load):
                node.value, node.attr = inner.value, f"{inner.attr}.{node.attr}"
        elif isinstance(found := self.member(node), property) and isinstance(node.ctx, ast.Load):
            return self.call(node, self.helper(node, found.fget, True), inner)
        return node

    def visit_Call(self, node: ast.Call) -> ast.AST:
        called, named = self.value(node.func), {word.arg: word.value for word in node.keywords}
        if any(isinstance(argument, ast.Starred) for argument in node.args):
            return self.generic_visit(node)
        if len(node.args) == 1 and isinstance(lazy := node.args[0], ast.GeneratorExp):
            # `any` and `all` stop early, so a call inside theirs might never be made.
            pure = not any(isinstance(part, ast.Call) for part in ast.walk(lazy))
            if _among(called, sum, min, max, sorted, list) or (_among(called, any, all) and pure):
                node.args = [ast.copy_location(ast.ListComp(lazy.elt, lazy.generators), lazy)]
        if _among(called, min, max) and named.keys() == {"key"} and node.args:
            items = node.args[0] if len(node.args) == 1 else ast.Tuple(node.args, ast.Load())
            if pairs := self.pairs(items, named["key"]):
                return self.call(node, _smallest if called is min else _largest, pairs)
        sorts = called is sorted and len(node.args) == 1 and named.keys() <= {"key", "reverse"}
        if sorts and (pairs := self.pairs(node.args[0], named.get("key"))):
            reverse = self.visit(named.get("reverse", ast.Constant(False)))
            return self.call(node, _in_order, pairs, reverse)
        return self.plain_call(node, called)

    def plain_call(self, node: ast.Call, called: Any) -> ast.AST:
        name = node.func
        found = self.member(name) if isinstance(name, ast.Attribute) else None
        self.generic_visit(node)
        arguments, alone = node.args, len(node.args) == 1 and not node.keywords
        if inspect.isfunction(found):
            function = self.helper(name, found, True)
            arguments = [ast.Name(str(self.me), ast.Load()), *arguments]
        elif isinstance(found, staticmethod):
            function = self.helper(name, found.__func__, False)
        elif is_users(called):
            function = self.rewriter.copy(called, False)
        elif alone and _among(called, any, all):
            function = _any if called is any else _all
        elif alone and _among(called, *_OF_LISTS):
            function, arguments = called, [self.call(node, _numbers, *arguments)]
        elif alone and isinstance(name, ast.Attribute) and name.attr in ("index", "count"):
            function = _index_of if name.attr == "index" else _count_of
            arguments = [name.value, *arguments]
        else:
            return node
        made = self.call(node, function, *arguments)
        made.keywords = node.keywords
        return made

    def pairs(self, items: ast.expr, key: ast.expr | None) -> ast.expr | None:
        """`[(key(x), x) for x in items]`"""
        parts = (part for node in filter(None, (items, key)) for part in ast.walk(node))
        if any(isinstance(part, ast.NamedExpr) for part in parts):
            return None  # a comprehension would give := another scope
        name = _ITEM
        item = score = ast.Name(name, ast.Load())
        if isinstance(key, ast.Lambda):
            if not (name := ast.unparse(key.args)).isidentifier():
                return None
            item, score = ast.Name(name, ast.Load()), key.body  # type: ignore[assignment]
        elif key and any(isinstance(part, ast.Call) for part in ast.walk(key)):
            return None
        elif isinstance(key, ast.Attribute) and key.attr == "__getitem__":
            score = ast.Subscript(key.value, item, ast.Load())  # type: ignore[assignment]
        elif key:
            score = ast.copy_location(ast.Call(key, [item], []), key)  # type: ignore[assignment]
        each = ast.comprehension(ast.Name(name, ast.Store()), items, [], 0)
        return self.visit(ast.ListComp(ast.Tuple([score, item], ast.Load()), [each]))  # type: ignore[no-any-return]

    def call(self, at: ast.expr, function: Any, *arguments: ast.expr) -> ast.Call:
        self.scope[name := f".{id(function)}"] = function
        return ast.copy_location(ast.Call(ast.Name(name, ast.Load()), list(arguments), []), at)

    def helper(self, name: Any, function: Any, is_method: bool) -> Any:
        self.rewriter.helpers.add(name.attr)
        return self.rewriter.copy(function, is_method)

    def member(self, node: ast.Attribute) -> Any:
        """What the class has for `self.name` or `super().name`."""
        kinds, owner = self.rewriter.kind.__mro__, node.value
        if isinstance(owner, ast.Call) and self.value(owner.func) is super and not owner.args:
            kinds = kinds[kinds.index(self.scope["__class__"]) + 1 :] if self.me else ()
        elif not self.is_me(owner):
            return None
        name = self.mangled(node.attr)
        return next((vars(kind)[name] for kind in kinds if name in vars(kind)), None)

    def value(self, node: ast.expr) -> Any:
        """What a global's name, or a module's member, stands for."""
        if isinstance(node, ast.Name) and node.id not in self.locals:
            return self.scope.get(node.id, vars(builtins).get(node.id))
        if isinstance(node, ast.Attribute) and inspect.ismodule(module := self.value(node.value)):
            return vars(module).get(node.attr)
        return None

    def is_me(self, node: ast.expr) -> bool:
        return isinstance(node, ast.Name) and node.id == self.me

    def mangled(self, name: str) -> str:
        return self.private + name if name[:2] == "__" != name[-2:] else name


def _among(thing: object, *functions: object) -> bool:
    return any(thing is function for function in functions)


def _stand_in(function: Callable[..., Any]) -> Callable[..., Any]:
    return register_jitable(function)  # type: ignore[no-any-return]


@_stand_in
def _largest(pairs: Any) -> Any:
    if not pairs:
        raise ValueError
    best = pairs[0]
    for pair in pairs:
        best = pair if pair[0] > best[0] else best
    return best[1]


@_stand_in
def _smallest(pairs: Any) -> Any:
    if not pairs:
        raise ValueError
    best = pairs[0]
    for pair in pairs:
        best = pair if pair[0] < best[0] else best
    return best[1]


@_stand_in
def _in_order(pairs: Any, reverse: bool) -> Any:
    for end in range(1, len(pairs)):
        for at in range(end, 0, -1):
            left, right = pairs[at - 1][0], pairs[at][0]
            if not (left < right or left >= right):
                raise ValueError  # only Python knows where it would leave a NaN
            if not (left < right if reverse else right < left):
                break
            pairs[at - 1], pairs[at] = pairs[at], pairs[at - 1]
    return [pair[1] for pair in pairs]


@_stand_in
def _any(items: Any) -> bool:
    return len([1 for item in items if item]) > 0


@_stand_in
def _all(items: Any) -> bool:
    return len([1 for item in items if not item]) == 0


@_stand_in
def _count_of(items: Any, wanted: Any) -> int:
    return len([1 for item in items if item == wanted])


@_stand_in
def _index_of(items: Any, wanted: Any) -> int:
    for index, item in enumerate(items):
        if item == wanted:
            return index
    raise ValueError


def _numbers(given: Any) -> Any:
    """numba's NumPy takes no list."""
    return given


@overload(_numbers, target="generic", strict=False)  # type: ignore[untyped-decorator]
def _compiled_numbers(given: Any) -> Any:
    is_list = isinstance(given, types.List | types.BaseTuple)
    return (lambda given: np.array(given)) if is_list else lambda given: given
