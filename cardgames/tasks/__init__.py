"""The lessons' tasks. docs/lessons.md says how to add a lesson or a kind of task."""

from cardgames.tasks.lesson import Lesson


def exercise(name: str, language: str | None = None) -> Lesson:
    """The tasks of one lesson, such as `exercise("01-suits")`."""
    return Lesson(name, language)
