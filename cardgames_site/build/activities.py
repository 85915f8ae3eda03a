"""Turns an activity into the HTML that plays it on the site."""

import re
from collections.abc import Mapping
from functools import cache
from html import escape
from itertools import pairwise
from typing import Any, TypedDict

from cardgames.display import art
from cardgames.display.pictures import FIGURES_CSS
from cardgames.scenes import nodes
from cardgames.scenes.activity import Activity
from cardgames.scenes.pen import Pen
from cardgames.scenes.types import Node, Reply, Scene
from cardgames.tasks.lesson import Lesson
from cardgames.tasks.topics import TOPICS
from cardgames_site.build.page_info import PageInfo
from cardgames_site.build.page_json import page_json
from cardgames_site.build.recording import record, state_of
from cardgames_site.language import say
from cardgames_site.worker.activities import first_reply

_LARGEST_INLINE_PICTURE = 10_000


class Captured(TypedDict):
    """An activity as plain data, which a kernel can send."""

    name: str
    is_lesson: bool
    first: Mapping[str, Any]
    recording: dict[str, Any] | None  # None if it needs Python in the browser


def ways_on(name: str, page: PageInfo) -> list[Node]:
    """Returns the links of a lesson's last screen, with the likeliest one last."""
    is_own_page = name == page.name
    pages = {}
    if name in TOPICS:
        pages["practise"] = f"practice/?topic={name}"
    if onward := page.onward if is_own_page else dict(pairwise(TOPICS)).get(name):
        pages["play_hearts" if onward == "hearts" else "next_lesson"] = f"{onward}/"
    if is_own_page and page.has_game:
        pages["play_now"] = f"{name}/#game"
    pen = Pen(page.language, "lessons")
    return [nodes.node("link", label=pen.say(key), page=to) for key, to in pages.items()]


def capture(activity: Activity, page: PageInfo) -> Captured:
    name = page.name
    if isinstance(activity, Lesson):
        name = activity.name or name  # a lesson earns its own stars, also on the front page
        activity.links = ways_on(name, page)
    return {
        "name": name,
        "is_lesson": isinstance(activity, Lesson),
        "first": first_reply(activity) if page.is_live else activity.resume(),
        "recording": None if state_of(activity) is None else record(activity),
    }


def activity_html(
    activity: Captured, page: PageInfo, source: object = None, is_random: bool = False
) -> str:
    """`source` is what the worker makes the activity from, if it is not recorded."""
    scene = activity["first"]["frames"][-1]
    data: dict[str, Any] = {"name": activity["name"], "first": activity["first"]}
    if activity["recording"]:
        page.has_recording = True
        data |= {"recording": activity["recording"], "art": _first_pictures(scene, page)}
    else:
        page.needs_python = True
        data |= {"source": source, "waiting": waiting_reply(page.language)}
        if is_random:
            data["first"] = None
    no_script = say("site.no_script", page.language)
    stuck = say("site.script.cannot_load", page.language)
    html = (
        f'<div class="site-activity"><script type="application/json">{page_json(data)}</script>'
        f'<p class="site-if-stuck">{stuck}</p>'
        f"<noscript><p>{escape(scene['say'], quote=False)}</p><p>{no_script}</p></noscript></div>"
    )
    if activity["is_lesson"]:
        page.lessons.setdefault(activity["name"], html)
    return html


def waiting_reply(language: str) -> Reply:
    """Returns what is shown while Python starts."""
    deck = nodes.pile("fan", [nodes.back(f"waiting-{n}") for n in range(5)], size="large")
    scene = Pen(language, "site").scene("waiting", say("site.waiting", language), [deck])
    return {"revision": 0, "frames": [scene]}


def _first_pictures(scene: Scene, page: PageInfo) -> dict[str, str]:
    """Returns the scene's small pictures, and has the page preload the large ones."""
    used = set()
    for node in nodes.nodes(scene):
        used |= {node.get("art"), *node.get("marks", ())}  # some marks have a picture of their name
    small = {}
    for name in (name for name in art.names() if name in used):
        if len(url := art.data_url(name)) < _LARGEST_INLINE_PICTURE:
            small[name] = url
        else:
            page.large_pictures.append(page.art_url(name))
    return small


@cache
def _art_names() -> dict[str, str]:
    return {art.data_url(name): name for name in art.names()}


def with_site_art(html: str, page: PageInfo) -> str:
    """Replaces the pictures and style sheet that a figure brings in Jupyter with the site's."""

    def address(inline: re.Match[str]) -> str:
        name = _art_names().get(inline[0])
        return page.art_url(name) if name else inline[0]

    html = html.replace(f"<style>{FIGURES_CSS.read_text('utf-8')}</style>", "")
    html = re.sub(r'( (style|width)="[^"]*")+(?= class="still-)', "", html)
    return re.sub(r'(?<=src=")data:image/svg[^"]*', address, html)
