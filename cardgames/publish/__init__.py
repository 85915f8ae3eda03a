"""From notebooks and guide to the published files."""

from pathlib import Path

from cardgames.tasks.course import CONTENT as CONTENT

PACKAGE = Path(__file__).parents[1]
