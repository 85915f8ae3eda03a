"""What a cell's statements may do with global names, judged without running them."""

import ast
import dis
import random
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from types import CodeType

# State that has no name of its own is treated as variables with these names.
DICE = "<dice>"  # the generator behind `random`, once it has been seeded
LIBRARY = "<library>"  # the language, files, and the attributes of modules, classes and functions
ANY_NAME = "<any name>"  # what `globals()` and its like can reach

_CHANGED_BY = {"seed": DICE, "setstate": DICE}
_CHANGED_BY |= dict.fromkeys(["set_language", "setattr", "delattr", "setcontext", "open"], LIBRARY)
_CHANGED_BY |= dict.fromkeys(["eval", "exec", "globals", "locals", "__main__"], ANY_NAME)
_OPENING_LINE = r"""(from [\w.]+ )?import [\w.,* ]*[\w*]|set_language\(["']\w+["']\)"""
_OPENING = re.compile(rf"(({_OPENING_LINE})? *(#.*)?(\n|\Z))*")
_BOUND_IN_BROKEN_CODE = re.compile(r"^(?:(?:def|class|import) +|(?=\w+ *=))(\w+)", re.M)
_LOADS = {"LOAD_NAME", "LOAD_GLOBAL", "LOAD_FROM_DICT_OR_GLOBALS", "DELETE_NAME", "DELETE_GLOBAL"}
_ARITHMETIC = (ast.Constant, ast.BinOp, ast.operator, ast.UnaryOp, ast.unaryop)
_GLOBAL_STORES = {"STORE_GLOBAL", "DELETE_GLOBAL"}


@dataclass(eq=False)
class Names:
    """The names of a statement or a cell. Each set errs on the side that makes more cells run."""

    reads: set[str] = field(default_factory=set)  # before it has bound them itself
    binds: set[str] = field(default_factory=set)
    replaces: set[str] = field(default_factory=set)  # those of `binds` that it binds on every path
    later_reads: set[str] = field(default_factory=set)  # by its functions, when they are called
    later_binds: set[str] = field(default_factory=set)
    is_fixed: bool = False  # it binds only constants, imports or plain functions
    is_opening: bool = False


def opening(source: str) -> str:
    """Returns the imports and `set_language` calls that a cell begins with, if any."""
    found = _OPENING.match(source)
    return re.sub(" *#.*", "", found[0]).rstrip() if found else ""


@lru_cache(256)
def statements(source: str) -> list[Names]:
    """Returns the names of each statement at the cell's top level."""
    head = opening(source)
    head_lines = len(head.splitlines())
    try:
        found = [(node, each) for node in ast.parse(source).body for each in _names_in(node)]
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        # Whatever needs a broken cell must meet its error, and not an older value.
        bound = set(_BOUND_IN_BROKEN_CODE.findall(source.split("\n", head_lines)[-1]))
        broken = Names(binds=bound, replaces=bound, is_fixed=True)
        return [*(statements(head) if head != source else ()), broken]
    for node, each in found:
        each.is_opening = node.lineno <= head_lines
    return [each for _, each in found]


def names(source: str) -> Names:
    """Returns the names of a whole cell."""
    whole = Names()
    for each in statements(source):
        whole.reads |= each.reads - whole.replaces
        whole.binds |= each.binds | each.later_binds
        whole.replaces |= each.replaces
        whole.later_reads |= each.later_reads
    return whole


def _names_in(node: ast.stmt) -> Iterator[Names]:
    if isinstance(node, ast.Import | ast.ImportFrom):
        yield from (_imported(node, alias) for alias in node.names)
        return
    # The compiler knows which names are global, also inside functions and comprehensions.
    code = compile(ast.Module([node], []), "<cell>", "exec")
    steps, inner = [*dis.get_instructions(code)], [*_steps_inside(code)]
    is_function = isinstance(node, ast.FunctionDef) and _keeps_nothing(node)
    loaded = _arguments(steps if is_function else steps + inner, _LOADS)
    found = Names(
        reads=loaded & set(_read_before_bound([node], set())),
        binds=_arguments(steps, {"STORE_NAME", "DELETE_NAME", *_GLOBAL_STORES}),
        replaces=_surely_bound(node),
        later_reads=_arguments(inner, _LOADS),
        later_binds=_arguments(inner, _GLOBAL_STORES),
        is_fixed=is_function or _is_constant(node),
    )
    for part in ast.walk(node):
        match part:
            case ast.Attribute(ast.Name("self")):
                pass
            case ast.Attribute(ctx=ast.Store() | ast.Del()):
                found.later_binds.add(LIBRARY)
            case ast.Name(name) | ast.Attribute(attr=name) if name in _CHANGED_BY:
                found.later_binds.add(_CHANGED_BY[name])
            case ast.Import(aliases) | ast.ImportFrom(_, aliases):
                for each in (_imported(part, alias) for alias in aliases):
                    found.later_reads |= each.later_reads
                    found.later_binds |= each.later_binds
    yield found


def _imported(node: ast.Import | ast.ImportFrom, alias: ast.alias) -> Names:
    is_random = "random" in (alias.name, getattr(node, "module", ""))
    bound = {alias.asname or alias.name.partition(".")[0]}
    changes = {_CHANGED_BY[alias.name]} if alias.name in _CHANGED_BY else set()
    found = Names(set(), bound, bound, {DICE} if is_random else set(), changes, is_fixed=True)
    if alias.name == "*":
        found.replaces = set(random.__all__) if is_random else set()
        found.binds = {LIBRARY, *found.replaces}
    return found


def _arguments(steps: list[dis.Instruction], operations: set[str]) -> set[str]:
    return {step.argval for step in steps if step.opname in operations}


def _steps_inside(code: CodeType) -> Iterator[dis.Instruction]:
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from dis.get_instructions(inner)
            yield from _steps_inside(inner)


def _read_before_bound(nodes: Sequence[ast.AST], bound: set[str]) -> Iterator[str]:
    for node in nodes:
        match node:
            case ast.For(target, items, body, otherwise):
                yield from _read_before_bound([items, target, *otherwise], bound)
                yield from _read_before_bound(body, bound | _stored(target))
            case ast.If(test, body, otherwise) | ast.While(test, body, otherwise):
                yield from _read_before_bound([test, *body], bound)
                yield from _read_before_bound(otherwise, bound)
            case _:
                mentioned = [each for each in ast.walk(node) if isinstance(each, ast.Name)]
                is_assignment = isinstance(node, ast.Assign | ast.expr)
                read = {n.id for n in mentioned if not is_assignment or type(n.ctx) is ast.Load}
                yield from read - bound
                bound = bound | _surely_bound(node)


def _stored(*targets: ast.AST) -> set[str]:
    parts = (part for target in targets for part in ast.walk(target))
    return {part.id for part in parts if isinstance(part, ast.Name) and type(part.ctx) is ast.Store}


def _surely_bound(node: ast.AST) -> set[str]:
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        return {node.name}
    return _stored(*node.targets) if isinstance(node, ast.Assign) else set()


def _is_constant(node: ast.stmt) -> bool:
    match node:
        case ast.Assign([ast.Name()], value):
            return all(isinstance(part, _ARITHMETIC) for part in ast.walk(value))
    return False


def _keeps_nothing(function: ast.FunctionDef) -> bool:
    """Checks that it has nowhere to keep anything between calls."""
    defaults = [*function.args.defaults, *function.args.kw_defaults]
    return not function.decorator_list and all(isinstance(d, ast.Constant | None) for d in defaults)
