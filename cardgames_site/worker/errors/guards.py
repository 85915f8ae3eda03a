"""Rewrites a cell, so that three things that Python accepts in silence cannot mislead.

`kort.suit in {"spar"}` gets the true answer. `x is "spar"` and an indented check get a sentence.
"""

import ast
from typing import Any

from cardgames.language import PlainError
from cardgames.steps import Step
from cardgames_site.language import say
from cardgames_site.worker.errors import keys

_SET_OPERATORS = (ast.BitAnd, ast.BitOr, ast.BitXor, ast.Sub)
_MAY_BE_A_SET = (ast.Name, ast.Set, ast.SetComp, ast.Dict, ast.DictComp, ast.Call, ast.BinOp)


def _refuse_step(step: object) -> None:
    if isinstance(step, Step):
        raise PlainError(say("python.check_indented"))


# The rewritten code finds these among the builtins.
HELPERS = {
    "__by_name__": keys.by_name,
    "__keys_of__": keys.keys_of,
    "__refuse_step__": _refuse_step,
}


def add(tree: ast.Module, filename: str) -> ast.Module:
    _refuse_is(tree, filename)
    _refuse_indented_check(tree)
    return ast.fix_missing_locations(_ByName().visit(tree))  # type: ignore[no-any-return]


def _refuse_is(tree: ast.Module, filename: str) -> None:
    for node in ast.walk(tree):
        match node:
            case ast.Compare(left, [ast.Is() | ast.IsNot() as test], [ast.Constant(value)]):
                if type(value) in (str, int, float):
                    sign = "==" if isinstance(test, ast.Is) else "!="
                    code = f"{ast.unparse(left)} {sign} {value!r}".replace("'", '"')
                    raise PlainError(say("python.is", code=code))


def _refuse_indented_check(tree: ast.Module) -> None:
    """Only the running cell knows whether the name before `.check` is a step."""
    statements = [node for node in ast.walk(tree) if isinstance(node, ast.stmt)]
    last = max(statements, key=lambda node: (node.lineno, node.col_offset), default=None)
    match last:
        case ast.Expr(ast.Call(ast.Attribute(ast.Name(name), "check"))) if last not in tree.body:
            [refusal] = ast.parse(f"__refuse_step__((lambda: 0).__globals__.get({name!r}))").body
            for node in ast.walk(refusal):
                ast.copy_location(node, last)
            tree.body.append(refusal)


def _call(helper: str, *arguments: ast.expr) -> ast.expr:
    return ast.copy_location(
        ast.Call(ast.Name(helper, ast.Load()), [*arguments], []), arguments[-1]
    )


class _ByName(ast.NodeTransformer):
    """Wraps each operand that may be a set or a dictionary in which a key is looked up."""

    def visit(self, node: ast.AST) -> Any:
        self.generic_visit(node)
        match node:
            case ast.Subscript(_, ast.Slice() | ast.Constant(int())):
                pass
            case ast.Subscript():
                node.value = _call("__by_name__", node.value)
            case ast.Call(ast.Attribute(_, name) as method) if name in keys.METHODS:
                method.value = _call("__by_name__", method.value)
            case ast.Compare(_, [*_, ast.In() | ast.NotIn()]):
                node.comparators[-1] = _call("__by_name__", node.comparators[-1])
            case ast.Compare(left, [ast.Is() | ast.IsNot()]):
                pass
            case ast.Compare(left, [_], [right]) if _may_be_sets(left, right):
                node.left = _call("__by_name__", left)
            case ast.BinOp(left, sign, right) if isinstance(sign, _SET_OPERATORS):
                if _may_be_sets(left, right):
                    node.left = _call("__by_name__", left)
            case ast.AugAssign(ast.Name(name), sign, right) if isinstance(sign, _SET_OPERATORS):
                if _may_be_sets(right):
                    target = ast.copy_location(ast.Name(name, ast.Load()), node.target)
                    node.value = _call("__keys_of__", target, right)
        return node


def _may_be_sets(*operands: ast.expr) -> bool:
    return all(isinstance(operand, _MAY_BE_A_SET) for operand in operands)
