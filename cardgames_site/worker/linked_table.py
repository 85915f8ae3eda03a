"""A table on a page of the site, which has an address: it makes class links and follows them."""

from dataclasses import replace

from cardgames.scenes.activity import Activity
from cardgames.scenes.nodes import button, group, node
from cardgames.scenes.taps import Tap
from cardgames.scenes.types import Node
from cardgames.tables.seating import Visitor
from cardgames.tables.table import Table
from cardgames_site.worker.class_links import class_link, read_link


class LinkedTable(Table):
    def more_settings(self) -> list[Node]:
        if not class_link(self.game, self.seating):
            return []
        return [button(self.pen.say("share"), "share", icon="link")]

    def on_share(self, tap: Tap) -> None:
        say = self.pen.say
        share = node("share", label=say("copy"), page=class_link(self.game, self.seating))
        back = button(say("setup.go_back"), "back", "primary", icon="back")
        board = [group("panel", [share])]
        self.open_dialog(self.pen.scene("share", say("shared"), board, buttons=[back]), "share")

    def follow_link(self, query: str) -> None:
        try:
            linked = read_link(query, self.game, self.seating)
        except ValueError:
            self.start_over(self.pen.say("bad_link"))
            return
        if linked is None:
            return
        game, seating = linked
        has_same_rules = (game.rules, game.players) == (self.game.rules, self.game.players)
        if seating:
            is_same = class_link(game, seating) == class_link(self.game, self.seating)
            self.invite(game, seating, "same_link" if is_same else "link")
        elif not self.is_midway() or not has_same_rules:
            self.invite(game, self.seating.without_animal(), "link")
        else:
            self.dialog = None


def with_links(activity: Activity, visitor: Visitor | None = None) -> Activity:
    """Returns a table as a `LinkedTable`, and any other activity as it is."""
    if not isinstance(activity, Table):
        return activity
    seating = replace(activity.seating, visitor=visitor or Visitor())
    return LinkedTable(activity.game, seating, not activity.playing, activity.language)
