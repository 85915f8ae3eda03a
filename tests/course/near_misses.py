"""Makes near misses of a piece of code: copies with one operator, bound, name or line changed."""

import ast
from contextlib import suppress

from cardgames import Card, Rank, Suit

OPERATORS = [
    [ast.Lt, ast.LtE, ast.Gt, ast.GtE, ast.Eq, ast.NotEq],
    [ast.In, ast.NotIn],
    [ast.Add, ast.Sub, ast.Mult, ast.Div],
    [ast.And, ast.Or],
]
NAMES = [
    ["min", "max"],
    ["any", "all"],
    ["legal_moves", "hand"],
    ["suit", "rank"],
    ["trick", "tricks"],
    ["leader", "taker"],
]
# What is easily written in place of a field of `it`.
FIELDS = {
    "taking_card": ["it.trick[0]", "it.trick[-1]", "max(it.trick)"],
    "seat": ["it.ask.player", "0"],
    "wanted": ["it.player", "it"],
    "points": ["it.points % 13", "it.points // 13", "min(it.points, 1)"],
}
MOST_LAPS = 1000


def near_misses(source, is_open):
    """Returns the different cells that one slip gives, in a line that `is_open` accepts."""
    tree, lines = ast.parse(source), source.splitlines()
    found = set()
    for parent in list(ast.walk(tree)):
        for field, value in ast.iter_fields(parent):
            children = value if isinstance(value, list) else [value]
            for place, node in enumerate(children):
                if not (hasattr(node, "lineno") and is_open(lines[node.lineno - 1])):
                    continue
                for slip in slips(node):
                    changed = [*children[:place], slip, *children[place + 1 :]]
                    setattr(parent, field, changed if isinstance(value, list) else slip)
                    found.add(ast.unparse(tree))
                    setattr(parent, field, value)
    return sorted(found - {ast.unparse(tree)})


def others(families, member):
    return [other for family in families if member in family for other in family]


def changed(node, **fields):
    return ast.copy_location(type(node)(**dict(ast.iter_fields(node)) | fields), node)


def assignment(target, value):
    return ast.Assign([target], value, lineno=0)


def slips(node):
    """Yields what may be written by mistake in place of one node."""
    if isinstance(node, ast.stmt) and not isinstance(node, ast.FunctionDef):
        yield ast.Pass()
    if isinstance(node, ast.BinOp | ast.BoolOp | ast.AugAssign):
        yield from (changed(node, op=op()) for op in others(OPERATORS, type(node.op)))
    match node:
        case ast.Compare(ops=ops):
            for at, old in enumerate(ops):
                for op in others(OPERATORS, type(old)):
                    yield changed(node, ops=[*ops[:at], op(), *ops[at + 1 :]])
        case ast.BinOp(left, _, right):
            yield from (left, right)
        case ast.BoolOp(_, values):
            for at in range(len(values)):
                yield changed(node, values=values[:at] + values[at + 1 :])
        case ast.UnaryOp(_, operand):
            yield operand
        case ast.AugAssign(target, _, value):
            yield assignment(target, value)
        case ast.Assign([target], value):
            yield ast.AugAssign(target, ast.Add(), value)
        case ast.If():
            yield changed(node, test=ast.Constant(True))
        case ast.For(body=body):
            yield changed(node, body=[*body, ast.Break()])
        case ast.Break():
            yield ast.Continue()
        case ast.Constant(bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(int(value)):
            yield from (ast.Constant(value + step) for step in (-1, 1))
        case ast.Constant(str(text)):
            yield from map(ast.Constant, neighbours(text))
        case ast.Name(name, ast.Load()):
            yield from (changed(node, id=other) for other in others(NAMES, name))
        case ast.Attribute(owner, name):
            yield from (changed(node, attr=other) for other in others(NAMES, name))
            for text in FIELDS.get(name, ()):
                yield ast.parse(text.replace("it", ast.unparse(owner))).body[0].value


def neighbours(text):
    """Other suits, the ranks or cards beside this one, or else an empty text."""
    with suppress(ValueError):
        return [suit.symbol for suit in Suit if suit is not Suit(text)]
    with suppress(ValueError):
        return [rank.code for rank in Rank if abs(rank.index - Rank(text).index) == 1]
    with suppress(ValueError):
        rank, suit = Card(text).code
        return [rank + other for other in "CDHS"] + [other + suit for other in neighbours(rank)]
    return [""]


def with_ending_loops(source):
    """A slip can make a `while` endless. This makes it raise `StopIteration` instead."""
    if "while " not in source:
        return source
    tree = ast.parse(source)
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef | ast.Module):
            node.body[:0] = ast.parse(f"_laps = iter(range({MOST_LAPS}))").body
        if isinstance(node, ast.While):
            node.body[:0] = ast.parse("next(_laps)").body
    return ast.unparse(tree)
