"""Starts a page's activities in the worker, and answers their taps. The build runs it too."""

import ast
import json
import linecache
from collections.abc import Callable
from typing import Any

import cardgames
from cardgames.guard import guarded
from cardgames.language import LANGUAGES, set_language
from cardgames.scenes.activity import Activity
from cardgames.tables.seating import Visitor
from cardgames.tasks.lesson import Lesson
from cardgames.tasks.saving import share_offer
from cardgames_site.worker import links
from cardgames_site.worker.linked_table import with_links

activities: dict[str, Activity] = {}


def namespace(display: Callable[..., object] = print) -> dict[str, Any]:
    """Returns new global variables that hold every public name of the package."""
    public = {name: getattr(cardgames, name) for name in cardgames.__all__}
    return public | {"display": display, "__name__": "__main__"}


def execute(source: str, variables: dict[str, Any], filename: str = "<cell>") -> Any:
    """Runs a cell and returns the value of its last line, as a notebook does."""
    linecache.cache[filename] = (len(source), None, source.splitlines(keepends=True), filename)
    tree = guarded(ast.parse(source, filename), variables)
    last = tree.body[-1] if tree.body else None
    if isinstance(last, ast.Expr):
        tree.body.pop()
    exec(compile(tree, filename, "exec"), variables)
    if isinstance(last, ast.Expr):
        value = eval(compile(ast.Expression(last.value), filename, "eval"), variables)
        rest = source.encode().splitlines()[(last.end_lineno or 0) - 1][last.end_col_offset :]
        return None if rest.lstrip().startswith(b";") else value
    return None


def run(source: str, language: str, variables: dict[str, Any], filename: str = "<cell>") -> Any:
    """As `execute`, in the given language."""
    set_language(language)
    return execute(source, variables, filename)


def start(source: dict[str, Any], language: str) -> Activity:
    """Runs `source["cells"]`, and returns activity `source["number"]` of the last one."""
    shown: list[object] = []
    variables = namespace(lambda *things, **_: shown.extend(things))
    set_language(language)
    for cell in source["cells"]:
        shown.clear()
        shown.append(execute(cell, variables))
    return [thing for thing in shown if isinstance(thing, Activity)][int(source["number"])]


def first_reply(activity: Activity) -> dict[str, Any]:
    """Returns the first reply of a live cell's activity. A lesson's has what its link needs."""
    offer = {"share": share_offer(activity)} if isinstance(activity, Lesson) else {}
    return {**activity.resume(), **offer}


def warm_up() -> None:
    """Reads the tables' catalogues, so that the worker's snapshot has them."""
    for language in LANGUAGES:
        for game in (cardgames.GoFish(), cardgames.Hearts()):
            cardgames.play(game, language=language).scene()


def answer(message: str) -> str:
    """Answers one request from the page: an action, an activity to start, or one about a link."""
    request = json.loads(message)
    if "action" in request:
        return json.dumps(activities[request["name"]].handle(request["action"]))
    if "link" in request:
        return json.dumps(links.answer(request["link"], request["language"]))
    source = request["source"]
    if "lesson" in source:
        activity: Activity = links.linked_lesson(source["lesson"])
    else:
        visitor = Visitor(**request.get("visitor", {}))
        activity = with_links(start(source, request["language"]), visitor)
    activities[request["name"]] = activity
    activity.revision = request["revision"]
    return json.dumps(activity.resume(request["stored"], request["query"]))
