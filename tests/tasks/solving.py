"""Getting through lessons, for tests with and without a browser."""

from collections.abc import Iterator
from copy import deepcopy
from functools import cache

from cardgames import exercise
from cardgames.scenes.nodes import nodes, taps
from cardgames.scenes.types import Scene
from cardgames.tasks.course import LESSONS, WITH_A_GAME  # noqa: F401
from cardgames.tasks.lesson import Lesson

NEXT = "next"


def way_through_task(lesson: Lesson) -> list[str]:
    way = lesson.task.solution(lesson.progress, lesson.pen)
    assert way, f"{lesson.task} cannot be solved"
    return [*map(str, way)]


def solve_task(lesson: Lesson) -> list[str]:
    for tap in (way := way_through_task(lesson)):
        lesson.tap(tap)
    return way


def way_through(name: str) -> list[str]:
    """The taps from a lesson's first scene to its stars."""
    lesson, way = exercise(name, "nb"), []
    while not lesson.is_finished:
        way += [*solve_task(lesson), NEXT]
        lesson.tap(NEXT)
    return way


def at_task(task_name: str, language: str = "nb") -> Lesson:
    [name] = [name for name, tasks in LESSONS.items() if task_name in tasks]
    lesson = exercise(name, language)
    lesson.begin([*LESSONS[name]].index(task_name))
    return lesson


def tap_on(lesson: Lesson, subject: str) -> list[Scene]:
    """Tap what the scene offers under this short name: "QS", "H", "14" or "seat-1"."""
    [tap] = [tap for tap in taps(lesson.scene()) if short(tap) == subject]
    return lesson.tap(tap)["frames"]


def short(tap: object) -> str:
    return str(tap).replace("seat:", "seat-").rpartition(":")[2]


def marked(scene: Scene, mark: str) -> set[str]:
    return {node["key"] for node in nodes(scene) if mark in node.get("marks", ())}


@cache
def every_tap(name: str, language: str) -> list[tuple[Lesson, str, Lesson, list[Scene]]]:
    """(before, tap, after, frames) for each tap from each progress in each task."""
    found = [exercise(name, language)]
    seen, edges = {(0, ())}, []
    for before in found:
        for tap in taps(before.scene()):
            after = deepcopy(before)
            edges.append((before, tap, after, after.tap(tap)["frames"]))
            if (place := (after.number, after.progress)) not in seen:
                seen.add(place)
                found.append(after)
    return edges


def every_frame(name: str, language: str) -> Iterator[Scene]:
    return (frame for *_, frames in every_tap(name, language) for frame in frames)
