import re
from xml.etree import ElementTree

import pytest

from cardgames import Hearts, play
from cardgames.display import art, bundle
from cardgames.display.widget import ActivityWidget


def answer(table, tap, has=()):
    widget, sent = ActivityWidget(table), []
    widget.send = sent.append
    action = {"tap": tap, "revision": table.revision}
    widget._handle_custom_msg({"id": "1", "action": action, "has": has}, [])
    return sent[0]


def test_a_table_displays_as_a_widget_whose_text_is_its_state():
    table = play(Hearts(seed=1), language="nb")
    data, _ = table._repr_mimebundle_()
    assert "application/vnd.jupyter.widget-view+json" in data
    assert data["text/plain"] == "<Table nb hearts: Velg tre kort. De skal rett over, til Ugla.>"


def test_a_reply_carries_only_the_pictures_that_the_page_lacks():
    has = set(art.names()) - {"fox"}
    assert list(answer(play(Hearts(seed=1)), "hint", has)["reply"]["art"]) == ["fox"]


def test_an_error_in_a_handler_reaches_the_view():
    table = play(Hearts(seed=1))
    table.act = lambda tap: 1 / 0
    assert "ZeroDivisionError" in answer(table, "hint")["error"]


def test_the_widget_is_one_module_since_anywidget_cannot_follow_imports():
    script = bundle.bundles("jupyter")["jupyter.js"].decode()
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
