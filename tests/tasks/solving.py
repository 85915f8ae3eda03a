"""Getting through lessons, for tests with and without a browser."""

from collections.abc import Iterator
from copy import deepcopy
from functools import cache

from cardgames import exercise
from cardgames.scenes import nodes as scenes
from cardgames.scenes.nodes import Scene
from cardgames.tasks.course import LESSONS
from cardgames.tasks.lesson import NEXT, Lesson
from cardgames.tasks.task import Task, Voice, solution


def way_through_task(task: Task) -> tuple[str, ...]:
    way = solution(task, (), Voice("nb"))
    assert way, f"{task.name} cannot be solved"
    return way


def way_through(name: str) -> list[str]:
    """The taps from a lesson's first scene to its stars."""
    return [tap for task in LESSONS[name] for tap in (*way_through_task(task), NEXT)]


def solve_task(lesson: Lesson) -> None:
    for tap in way_through_task(lesson.tasks[lesson.number]):
        lesson.tap(tap)


def at_task(task_name: str, language: str = "nb") -> Lesson:
    [name] = [name for name, tasks in LESSONS.items() if task_name in [t.name for t in tasks]]
    lesson = exercise(name, language)
    while lesson.tasks[lesson.number].name != task_name:
        solve_task(lesson)
        lesson.tap(NEXT)
    return lesson


def marked(scene: Scene, mark: str) -> set[str]:
    nodes = (node for node in scenes.nodes(scene) if mark in node.get("marks", ()))
    return {node.get("key") or node["tap"] for node in nodes}


@cache
def every_tap(name: str, language: str) -> list[tuple[Lesson, str, Lesson, list[Scene]]]:
    """(before, tap, after, frames) for each tap from each progress in each task."""
    found = [exercise(name, language)]
    seen, edges = {(0, ())}, []
    for before in found:
        for tap in scenes.taps(before.scene()):
            after = deepcopy(before)
            edges.append((before, tap, after, after.tap(tap)["frames"]))
            if (place := (after.number, after.outcome.progress)) not in seen:
                seen.add(place)
                found.append(after)
    return edges


def every_frame(name: str, language: str) -> Iterator[Scene]:
    return (frame for *_, frames in every_tap(name, language) for frame in frames)
