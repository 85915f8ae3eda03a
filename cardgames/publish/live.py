"""Runs a cell's source. The build uses it, and so does the browser's worker."""

import ast
import json
from typing import Any

import cardgames
from cardgames.language import LANGUAGES, set_language
from cardgames.scenes.activity import Activity


class Namespace(dict[str, Any]):
    """A page's variables, with every public name at hand."""

    def __missing__(self, name: str) -> Any:
        if name.startswith("_") or not hasattr(cardgames, name):
            raise KeyError(name)
        return getattr(cardgames, name)


def run(source: str, language: str, namespace: Namespace) -> Any:
    """The value of the last line, as in a notebook."""
    set_language(language)
    tree = ast.parse(source, "<cell>")
    last = tree.body[-1] if tree.body else None
    if isinstance(last, ast.Expr):
        tree.body.pop()
    exec(compile(tree, "<cell>", "exec"), namespace)
    if isinstance(last, ast.Expr):
        return eval(compile(ast.Expression(last.value), "<cell>", "eval"), namespace)
    return None


def warm_up() -> None:
    """Read the tables' catalogues, so that the worker's snapshot has them."""
    for language in LANGUAGES:
        for game in (cardgames.GoFish(), cardgames.Hearts()):
            cardgames.play(game, language=language).scene()


_activities: dict[str, Activity] = {}


def answer(message: str) -> str:
    """The reply to one request from the page: an action, or the source of an activity to start."""
    request = json.loads(message)
    if "action" in request:
        return json.dumps(_activities[request["name"]].handle(request["action"]))
    activity = run(request["source"], request["language"], Namespace())
    activity.revision = request["revision"]
    _activities[request["name"]] = activity
    return json.dumps(activity.resume(request["stored"], request["query"]))
