import gc
import pickle
import re
import subprocess
import sys
import weakref
from copy import deepcopy
from xml.etree import ElementTree

import pytest
from bs4 import BeautifulSoup
from ipywidgets import Label, Tab, VBox, Widget, dlink

from cardgames import GoFish, Hearts, example, exercise, licence, play, practice, score_pad
from cardgames.display import art
from cardgames.language import say
from cardgames.scenes.activity import Activity
from tests.cardgames.tasks.solving import way_through


def answer(table, tap):
    widget, sent = table.widget, []
    widget.send = sent.append
    action = {"tap": tap, "revision": table.revision}
    widget._handle_custom_msg({"id": "1", "action": action}, [])
    [message] = sent
    return message


def test_a_table_displays_as_a_widget_whose_text_is_its_state():
    table = play(Hearts(seed=1), language="nb")
    data, _ = table._repr_mimebundle_()
    assert "application/vnd.jupyter.widget-view+json" in data
    assert data["text/plain"] == "<Table nb hearts: Velg tre kort. De skal rett over, til Ugla.>"


@pytest.mark.parametrize("language", ["nb", "sv"])
def test_with_no_kernel_an_activity_is_a_picture_of_its_scene(language):
    table = play(Hearts(seed=1), language=language)
    still = BeautifulSoup(table._repr_mimebundle_()[0]["text/html"], "html.parser")
    faces = [picture["alt"] for picture in still.select(".is-hand img[width]")]
    assert sorted(faces) == sorted(card.name(language) for card in table.game.hands[0])
    assert len(still.select(".still-card img:not([alt=''])")) == 13  # the other hands stay hidden
    assert table.scene()["say"] in still.text
    assert still.figcaption.text == say("view.still", language)


def test_typed_names_are_text_in_the_picture():
    pad = score_pad()
    pad.tap("begin", **{"name-0": "<i>Ida"})
    assert "&lt;i&gt;Ida" in pad.widget.still()


def test_a_reply_carries_only_the_pictures_that_the_page_lacks():
    table = play(Hearts(seed=1))
    first = table.widget.opening["reply"]["art"]
    assert "fox" in first
    assert not answer(table, "hint")["reply"]["art"]
    assert answer(table, "look")["reply"]["art"] == first


def test_an_activity_is_a_child_of_a_box_and_still_itself():
    lesson, pad = exercise("01-suits"), score_pad()
    children = Tab([VBox([lesson]), pad]).get_state()["children"]
    assert children[1] == f"IPY_MODEL_{pad.widget.model_id}"
    assert isinstance(lesson, Activity)
    assert {"tap", "revision", "observe"} <= {*dir(lesson)}
    assert deepcopy(lesson).widget is not lesson.widget


ACTIVITIES = {
    "table": lambda: play(Hearts(seed=1)),
    "lesson": lambda: exercise("01-suits"),
    "practice": practice,
    "licence": lambda: licence("hearts"),
    "example": lambda: example("go-fish"),
    "pad": score_pad,
}


def open_widgets():
    return len(Widget.get_manager_state()["state"])


@pytest.mark.parametrize("make", ACTIVITIES.values(), ids=ACTIVITIES)
def test_a_shown_activity_pickles_and_copies_without_opening_a_widget(make):
    activity = make()
    assert activity.__class__ is type(activity)
    activity.observe(lambda change: None, "stars")
    before = open_widgets()
    for copy in (pickle.loads(pickle.dumps(activity)), deepcopy(activity)):
        assert type(copy) is type(activity)
        assert copy.scene() == activity.scene()
        copy.tap("restart")
    assert (activity.revision, open_widgets()) == (0, before)
    activity.close()


@pytest.mark.parametrize("close", [lambda table: table.close(), lambda table: table.widget.close()])
def test_a_closed_table_is_released_and_can_be_shown_again(close):
    table, before = play(Hearts(seed=1)), open_widgets()
    table._repr_mimebundle_()
    first = weakref.ref(table.widget)
    close(table)
    assert table.widget.comm is not None
    close(table)
    released, table = weakref.ref(table), None
    gc.collect()
    assert (first(), released(), open_widgets()) == (None, None, before)


def test_importing_is_light_and_a_pickle_loads_without_ipywidgets():
    program = """
import pickle, sys, cardgames
assert not {"ipywidgets", "traitlets", "IPython"} & sys.modules.keys()
sys.modules["ipywidgets"] = None
print(pickle.load(sys.stdin.buffer).tap("hint")["revision"])
"""
    table = pickle.dumps(play(Hearts(seed=1)))
    assert subprocess.check_output([sys.executable, "-c", program], input=table).strip() == b"1"


def test_stars_and_scores_are_traits_to_observe_and_link():
    lesson, table, heard = exercise("01-suits"), play(GoFish(hands=["2C 2D 2H 5S", "2S 9C"])), []
    lesson.observe(heard.append, "stars")
    dlink((table, "scores"), (label := Label(), "value"), str)
    for each in way_through("01-suits"):
        lesson.tap(each)
    table.tap("card:2C")
    table.tap("seat:1")
    assert [(change.old, change.new) for change in heard] == [(0, 3)]
    assert label.value == "(1, 0)"


def test_an_error_in_a_handler_reaches_the_view():
    table = play(Hearts(seed=1))
    table.act = lambda tap: 1 / 0
    assert "ZeroDivisionError" in answer(table, "hint")["error"]


def test_the_widget_is_one_module_since_anywidget_cannot_follow_imports():
    script = play(Hearts(seed=1)).widget._esm
    assert "cg-felt" in script
    assert not re.search(r"\bimport ?[{(*\"]", script)


def test_every_picture_is_well_formed_svg():
    assert len(art.names()) > 52 + 12
    assert all(ElementTree.fromstring(art.svg(name)).tag.endswith("svg") for name in art.names())


@pytest.mark.parametrize("code", ["JC", "QH", "AS"])
def test_swedish_cards_differ_only_in_the_corner_letter(code):
    plain, swedish = (art.svg(name).split("<symbol") for name in (code, f"{code}-sv"))
    changed = [new for old, new in zip(plain, swedish, strict=True) if old != new]
    assert [symbol[:7] for symbol in changed] == [f' id="V{code[1]}']
