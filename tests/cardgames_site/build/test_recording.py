import json
import subprocess
from pathlib import Path
from random import Random

import pytest

from cardgames import exercise, lesson, score_pad
from cardgames.scenes.nodes import taps
from cardgames.tasks import Ladder
from cardgames_site.build.activities import capture
from cardgames_site.build.page_info import PageInfo
from cardgames_site.build.recording import record
from cardgames_site.paths import SITE_PACKAGE
from tests.cardgames.tasks.solving import LESSONS, solve_task
from tests.cardgames_site.writing import write

# The browser's own player, with no page around it.
REPLAY = """
import { readFileSync } from "node:fs";
import { recordedSource } from "./activities/recorded.js";
const { recording, first, actions } = JSON.parse(readFileSync(0, "utf8"));
const answer = recordedSource({ name: "", first, recording }, 0).send;
console.log(JSON.stringify(actions.map((action) => answer(action))));
"""
EMPTY_DEVICE = """
export const write = () => {}, parsed = write;
export class Place { catchUp() {} keep() {} }
"""


@pytest.mark.parametrize(
    ("name", "language"), [(name, "nb") for name in LESSONS] + [("10-tricks", "sv")]
)
def test_recording_and_live_lesson_agree(name: str, language: str, tmp_path: Path) -> None:
    live, dice = exercise(name, language), Random(name)
    given = {"recording": record(exercise(name, language)), "first": live.resume(), "actions": []}
    replies = []
    while len(replies) < 300 or not any(reply["frames"][-1].get("stars") for reply in replies):
        slip = dice.random()
        tap = "nonsense" if slip < 0.02 else dice.choice(taps(live.scene()))
        action = {"tap": tap, "revision": live.revision - (slip > 0.98)}
        given["actions"].append(action)
        replies.append(live.handle(action))
    given["actions"].append({"tap": "restart", "revision": -1})
    replies.append(live.handle(given["actions"][-1]))

    player = "activities/recorded.js"
    write(tmp_path / player, (SITE_PACKAGE / "web" / player).read_text("utf-8"))
    (tmp_path / "package.json").write_text('{"type": "module"}')
    for module in ("children/storage.js", "page/json.js", "activities/place.js"):
        write(tmp_path / module, EMPTY_DEVICE)
    (tmp_path / "replay.mjs").write_text(REPLAY)
    played = subprocess.check_output(
        ["node", tmp_path / "replay.mjs"], input=json.dumps(given).encode()
    )
    for reply in replies:
        reply.pop("store", None)  # a recording keeps its place in its own way
    assert json.loads(played) == json.loads(json.dumps(replies))


def test_an_activity_with_endless_states_is_refused() -> None:
    with pytest.raises(ValueError, match="too many states"):
        record(score_pad())


@pytest.mark.parametrize(
    ("name", "page", "pages"),
    [
        ("mine", PageInfo("mine", "nb", ""), []),
        ("mine", PageInfo("mine", "nb", "", "yours"), ["yours/"]),
        ("01-suits", PageInfo("", "nb", ""), ["practice/?topic=01-suits", "02-same-rank/"]),
        (
            "13-passing",
            PageInfo("13-passing", "nb", "", "x", has_game=True),
            ["practice/?topic=13-passing", "x/", "13-passing/#game"],
        ),
    ],
)
def test_the_last_screen_leads_where_its_page_does(name, page, pages):
    played = lesson(Ladder("2S 3S"))
    played.name = name
    capture(played, page)
    solve_task(played)
    assert [each["page"] for each in played.tap("next")["frames"][-1]["buttons"][1:]] == pages
