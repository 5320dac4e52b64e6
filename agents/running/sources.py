"""Users' bot files. Each becomes a module named after its text, so it loads alike anywhere.

The files that it imports from its own folder are read with it, and so are its data files. They go
wherever it goes.
"""

import ast
import builtins
import hashlib
import inspect
import linecache
import pickle
import sys
from collections.abc import Iterator, Mapping
from contextlib import suppress
from io import BytesIO
from itertools import product
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any, NamedTuple

import cloudpickle

from cranium.agents.running import data, old_paths
from cranium.agents.running.fingerprints import library_of
from cranium.engine import Board, Scenario, jit
from cranium.engine.bots.bot import Bot
from cranium.engine.bots.compiling.rewriting import tree_of
from cranium.engine.bots.policy import PolicyBot
from cranium.engine.bots.referee import describe
from cranium.engine.errors import BotError
from cranium.engine.io import files

MAX_BYTES = 1_000_000


class Source(NamedTuple):
    text: str
    path: str  # only for messages, once it has been read
    neighbours: Mapping[str, str]  # the text of the files that it imports, by module name
    stamps: object = None  # see `_stamps`
    data_files: data.Contents = {}


def read(path: str) -> Source:
    source, neighbours = _text(Path(path)), dict[str, str]()
    waiting = [source]
    while waiting:
        for name in imports(waiting.pop()):
            file = files.located(path).with_name(f"{name}.py")
            if name not in neighbours and name not in sys.stdlib_module_names and file.is_file():
                neighbours[name] = _text(file)
                waiting.append(neighbours[name])
    names = (name for text in (source, *neighbours.values()) for name in _data_named(text))
    return Source(source, path, neighbours, None, data.read(files.located(path).parent, names))


def module_of(source: Source) -> ModuleType:
    """Run the source, once for as long as the data files that it names stay as they are."""
    text, path, neighbours, stamps, contents = source
    stamps = _stamps(source) if stamps is None else stamps
    parts = (
        text,
        sorted(neighbours.items()),
        stamps,
        [(n, data.digest(c)) for n, c in contents.items()],
    )
    digest = hashlib.sha256(repr(parts).encode()).hexdigest()

    def importing(name: str, *details: Any, **named: Any) -> ModuleType:
        if name not in neighbours:
            return builtins.__import__(name, *details, **named)
        file = str(Path(path).parent / f"{name}.py")
        return module_of(Source(neighbours[name], file, neighbours, stamps, contents))

    if (name := f"bot_{digest[:16]}") not in sys.modules:
        module = sys.modules[name] = ModuleType(name)
        file = str(files.located(path))
        vars(module).update({"__file__": file, "__source__": source, data.CARRIED: contents})
        if neighbours:
            vars(module)["__builtins__"] = vars(builtins) | {"__import__": importing}
        linecache.cache[file] = len(text), None, text.splitlines(keepends=True), file
        try:
            with jit.empty_cache():
                exec(compile(text, file, "exec"), vars(module))
        except (Exception, SystemExit) as problem:
            del sys.modules[name]
            raise BotError(f"cannot load {path}: {describe(problem)}") from None
    return sys.modules[name]


def _text(file: Path) -> str:
    content = files.read(file, MAX_BYTES, BotError)
    return str(files.parse(content, str, "Python", MAX_BYTES, BotError))


def _nodes(text: str) -> Iterator[ast.AST]:
    with suppress(SyntaxError, ValueError, RecursionError):  # loading it will say what is wrong
        yield from ast.walk(ast.parse(text))


def imports(text: str) -> Iterator[str]:
    for node in _nodes(text):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module:
            yield node.module


def _data_named(text: str) -> Iterator[str]:
    with suppress(SyntaxError, ValueError, RecursionError):
        yield from data.named_in(compile(text, "", "exec")) if "data_file" in text else ()


def _stamps(source: Source) -> list[tuple[int, int]]:
    """When each file that its strings name was written, and its size.

    A notebook that trains a table again must not go on playing the one that it loaded first.
    """
    nodes = (node for text in (source.text, *source.neighbours.values()) for node in _nodes(text))
    names = {n.value for n in nodes if isinstance(n, ast.Constant) and isinstance(n.value, str)}
    stamps = []
    for name, folder in product(sorted(names), (Path(), files.located(source.path).parent)):
        with suppress(OSError, ValueError):
            if (file := folder / files.located(name)).is_file():
                stamps.append((file.stat().st_mtime_ns, file.stat().st_size))
    return stamps


def source_of(kind: Any) -> str:
    """What can be found of the text of a bot or a policy that was passed as an object."""
    try:
        return inspect.getsource(kind)
    except (OSError, TypeError):  # a notebook keeps the text of functions, but not of classes
        if not isinstance(kind, type):
            return str(getattr(kind, "__name__", type(kind).__name__))
        methods = (f for f in vars(kind).values() if inspect.isfunction(f))
        found = (f for f in methods if linecache.getlines(f.__code__.co_filename))
        return f"class {kind.__name__}(Bot):\n" + "\n".join(map(inspect.getsource, found))


class _Packer(cloudpickle.Pickler):  # type: ignore[misc]
    """A user's bot takes its code along, for a worker or a reader who has none of the files."""

    def reducer_override(self, thing: Any) -> Any:
        if isinstance(thing, Scenario | Board):  # another thread may be caching in it
            return object.__new__, (type(thing),), vars(thing).copy()
        code = thing.policy if isinstance(thing, PolicyBot) else thing
        if isinstance(thing, type | FunctionType | PolicyBot):
            module = sys.modules.get(getattr(code, "__module__", ""))
            if "__source__" in (members := vars(module or sys)):
                if members.get(name := getattr(thing, "__qualname__", "")) is thing:
                    return _bot_in, (members["__source__"], name)
            elif module and _is_own(thing, module):
                cloudpickle.register_pickle_by_value(module)
        if isinstance(thing, FunctionType) and not library_of(thing.__module__):
            tree_of(thing)  # so that it can be compiled there too
        recipe = super().reducer_override(thing)
        if isinstance(thing, type) and recipe is not NotImplemented and len(recipe) > 2:
            # Given the class's id, loading would rewire the user's live class to the old globals.
            make, (*parts, _id, extra), *state = recipe
            return make, (*parts, None, extra), *state
        if isinstance(thing, FunctionType) and recipe is not NotImplemented:
            scope, names = thing.__globals__, list(data.named_in(thing.__code__))
            if names or (data.CARRIED in scope and "data_file" in thing.__code__.co_names):
                contents = scope.get(data.CARRIED) or data.read(data.folder_of(scope), names)
                make, given, state, *items, fill = recipe
                return make, given, (fill, state, contents), *items, _fill_with_data
        return recipe


def _fill_with_data(function: FunctionType, parts: tuple[Any, Any, data.Contents]) -> None:
    fill, state, contents = parts
    fill(function, state)
    function.__globals__.setdefault(data.CARRIED, {}).update(contents)


def _is_own(thing: Any, module: ModuleType) -> bool:
    """Whether it is a bot or a policy from a module that a worker may lack."""
    if isinstance(thing, PolicyBot):
        return not library_of(module.__name__)
    return (
        isinstance(thing, type)
        and issubclass(thing, Bot)
        and library_of(module.__name__) != "cranium"
    )


def packed(thing: object) -> bytes:
    try:
        _Packer(parcel := BytesIO()).dump(thing)
    except (TypeError, pickle.PicklingError) as problem:
        raise BotError(
            f"a bot that is passed as an object is copied with its globals, but {problem}; "
            "put it in a file, and pass file.py:Name"
        ) from None
    return parcel.getvalue()


def unpacked(parcel: bytes) -> Any:
    try:
        return old_paths.Unpickler(BytesIO(parcel)).load()
    except BotError:
        raise
    except Exception as problem:
        raise BotError(
            f"a bot that was passed as an object cannot be made again here: {describe(problem)}; "
            "put it in a file, and pass file.py:Name"
        ) from None


def _bot_in(source: Source, name: str) -> Any:
    return getattr(module_of(source), name)
