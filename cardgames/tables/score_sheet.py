"""A match of Hearts on paper: what people type is read, added up and saved here."""

import json
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import asdict, dataclass

from cardgames.rules.saving import field, read_versioned, unreadable
from cardgames.rules.tricks import ALL_POINTS, PASS_OFFSETS, SEATS, HeartsRules, deal_score

FORMAT = "cardgames-score-pad"
VERSION = 1
LONGEST_NAME = 24
MOST_DEALS = 1000

Points = tuple[int, ...]

_MOONS = [tuple(ALL_POINTS * (seat == shooter) for seat in SEATS) for shooter in SEATS]
_SLIPS = {
    "above_all": r"[0-9]+",
    "negative": r"[-−–] ?[0-9]+",
    "fraction": r"[0-9]*[.,][0-9]+",
    "letter_o": r"[0-9]*[oO][0-9oO]*",
}
_LONGEST_ECHO = 20


class Refused(ValueError):
    """An entry that cannot be used. `reason` is a key under "refused" in the catalogue."""

    def __init__(self, reason: str, seat: int | None = None, **values: object) -> None:
        super().__init__(reason)
        self.reason, self.seat, self.values = reason, seat, values


@dataclass(frozen=True)
class ScoreSheet:
    """`deals` holds the points that each seat took, before the moon is scored."""

    names: tuple[str, ...] = ("",) * len(SEATS)
    rules: HeartsRules = HeartsRules()  # noqa: RUF009 (frozen)
    deals: tuple[Points, ...] = ()

    @property
    def counted(self) -> tuple[Points, ...]:
        """The deals up to the end of the match, which a correction can move back."""
        for played in range(1, len(self.deals)):
            if self.rules.match_is_over(_totals(self.deals[:played])):
                return self.deals[:played]
        return self.deals

    @property
    def totals(self) -> Points:
        return _totals(self.counted)

    @property
    def is_over(self) -> bool:
        return self.rules.match_is_over(self.totals)

    def receivers(self, deal_number: int) -> list[int]:
        """Whom each seat passes to; nobody in a deal without passing."""
        offset = PASS_OFFSETS[self.rules.direction(deal_number)]
        return [(seat + offset) % len(SEATS) for seat in SEATS if offset]

    def saved(self) -> str:
        return json.dumps({"format": FORMAT, "version": VERSION} | asdict(self))

    @classmethod
    def loaded(cls, text: str) -> "ScoreSheet":
        """The sheet that `saved` wrote. Anything else raises a `ValueError` that says why."""
        data = read_versioned(text, FORMAT, VERSION)
        names, deals = field(data, "names", list), field(data, "deals", list)
        rules = field(data, "rules", dict)
        if not _is_row(names, str) or max(map(len, names)) > LONGEST_NAME:
            raise unreadable("bad_field", name="names")
        if rules.keys() != asdict(HeartsRules()).keys():
            raise unreadable("bad_field", name="rules")
        if len(deals) > MOST_DEALS or not all(
            _is_row(taken, int) and min(taken) >= 0 and sum(taken) == ALL_POINTS for taken in deals
        ):
            raise unreadable("bad_field", name="deals")
        return cls(tuple(names), HeartsRules(**rules), tuple(map(tuple, deals)))


def _totals(deals: Sequence[Points]) -> Points:
    scores = [deal_score(taken) for taken in deals]
    return tuple(sum(score[seat] for score in scores) for seat in SEATS)


def _is_row(row: object, kind: type) -> bool:
    return isinstance(row, list) and [type(cell) for cell in row] == [kind] * len(SEATS)


def read_names(entries: Sequence[str], stand_ins: Sequence[str]) -> tuple[str, ...]:
    """An empty name stays empty, so that its stand-in can follow the language."""
    names = [" ".join(unicodedata.normalize("NFC", entry).split()) for entry in entries]
    taken = {stand_ins[seat].casefold() for seat in SEATS if not names[seat]}
    for seat, name in enumerate(names):
        if len(name) > LONGEST_NAME:
            raise Refused("long_name", seat, number=seat + 1, most=LONGEST_NAME)
        if name and name.casefold() in taken:
            raise Refused("same_name", seat, text=name)
        taken.add(name.casefold())
    return tuple(names)


def read_deal(entries: Sequence[str]) -> Points:
    """The points taken. A moon may be typed as it was taken or as it is scored."""
    taken = tuple(_read_points(entry, seat) for seat, entry in enumerate(entries))
    taken = next((moon for moon in _MOONS if deal_score(moon) == taken), taken)
    if (total := sum(taken)) != ALL_POINTS:
        reason = "too_few" if total < ALL_POINTS else "too_many"
        raise Refused(reason, total=total, count=abs(ALL_POINTS - total))
    return taken


def _read_points(entry: str, seat: int) -> int:
    # Some keyboards type wide digits and spaces.
    text = unicodedata.normalize("NFKC", entry).strip() or "0"
    if (number := re.fullmatch(r"0*([0-9]{1,2})", text)) and int(number[1]) <= ALL_POINTS:
        return int(number[1])
    reason = next((why for why, like in _SLIPS.items() if re.fullmatch(like, text)), "not_number")
    raise Refused(reason, seat, text=text[:_LONGEST_ECHO])
