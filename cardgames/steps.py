"""Checks a workshop's steps. A step's words, check, hint and solution stand in its notebook."""

import builtins
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from html import escape
from inspect import signature
from itertools import zip_longest
from types import FunctionType
from typing import Any, NamedTuple

from cardgames.bots import Standings, ask_bot, random_bot
from cardgames.bots.asking import answer_of, bot_name
from cardgames.cards import Card
from cardgames.display.pictures import FIGURES_CSS, figure_html, styled
from cardgames.language import PlainError, Player, resolve, say, speaking
from cardgames.rules.go_fish import Ask, GoFishView
from cardgames.rules.hearts import HeartsView
from cardgames.scenes.figures import Figure, show

Fault = Callable[..., str | None]

_VIEWS_FOR_EACH_CONDITION = 5
_MAX_GAMES = 200
_MAX_FIGURES = 2
_CSS = FIGURES_CSS.with_name("step.css")


def _shielded(function: Any, kept: dict[str, Any]) -> Any:
    """Returns a copy of a check's function that the child's variables cannot disturb.

    They share a notebook's globals. The copy and its helpers see Python's own `sum` whatever the
    child has called `sum`, and the `kept` values of those names.
    """
    if not isinstance(function, FunctionType):
        return function
    shared = function.__globals__
    names = {name: it for name, it in (shared | kept).items() if not hasattr(builtins, name)}

    def copy(old: FunctionType) -> FunctionType:
        new = FunctionType(old.__code__, names, old.__name__, old.__defaults__, old.__closure__)
        new.__kwdefaults__ = old.__kwdefaults__
        return new

    helpers = (name for name, it in names.items() if getattr(it, "__globals__", None) is shared)
    names |= {name: copy(names[name]) for name in helpers if type(names[name]) is FunctionType}
    return copy(function)


def _lasting(answer: Any) -> Any:
    """Makes a list of an iterator, such as `filter(…)`, which one look would use up."""
    return list(answer) if isinstance(answer, Iterator) else answer


def positions(game: Callable[..., Any], *conditions: Callable[[Any], object]) -> list[Any]:
    """Returns up to five views that meet each condition, from seeded random games."""
    conditions = tuple(_shielded(condition, {}) for condition in conditions)
    found: list[list[Any]] = [[] for _ in conditions]
    for seed in range(_MAX_GAMES):
        if seed >= _VIEWS_FOR_EACH_CONDITION and all(found):
            return [view for row in zip_longest(*found) for view in row if view]
        played, views = game(seed=seed), []
        while not played.is_over:
            views.append(played.view(played.turn))
            played.play(random_bot(views[-1]))
        for fits, kept in zip(conditions, found, strict=True):
            if len(kept) < _VIEWS_FOR_EACH_CONDITION and (view := next(filter(fits, views), None)):
                kept.append(view)
                views.remove(view)
    raise PlainError(say("steps.no_position", number=found.index([]) + 1))


class Arguments(tuple[Any, ...]):
    """A case that holds all of a function's arguments. The answer need not be a move."""


@dataclass(kw_only=True)
class Step:
    """One step of a workshop. `fault` returns a sentence for a wrong answer, and else nothing.

    Without cases, `fault` gets the arguments of `check`. With cases to try `on`, `check` takes a
    function, `fault` gets each case with that function's answer, and `about` adds to its caption.
    """

    fault: Fault = lambda *_: None
    on: Iterable[Any] = ()
    about: Callable[..., str] = lambda *_: ""
    praise: str
    hint: str
    solution: str
    language: str = field(default_factory=resolve)

    def __post_init__(self) -> None:
        self.on = list(self.on)
        names = getattr(self.fault, "__globals__", {}) | getattr(self.about, "__globals__", {})
        self._kept = {name: it for name, it in names.items() if callable(it)}

    def check(self, *answers: Any, **context: Any) -> "Checked":
        """Keywords go to `fault` too, but are not drawn."""
        fault, about = (_shielded(it, self._kept) for it in (self.fault, self.about))
        answers = tuple(map(_lasting, answers))
        with speaking(self.language):
            try:
                signature((lambda _: None) if self.on else fault).bind(*answers, **context)
            except TypeError:
                last_line = self.solution.strip().rpartition("\n")[2]
                return Checked(self, say("steps.wrong_call", code=last_line), [])
            if not self.on:
                return self._judge(partial(fault, **context), *answers)
            tries = [_try(fault, about, answers[0], case) for case in self.on]
            wrong = [each for each in tries if each.why]
            shown = [each.draw() for each in wrong[:1] or tries[:_MAX_FIGURES] if each.draw]
            if not wrong:
                return Checked(self, "", shown)
            tally = say("steps.tally", right=len(tries) - len(wrong), all=len(tries))
            return Checked(self, f"{wrong[0].why} {tally}", shown, wrong[0].crash)

    def _judge(self, fault: Fault, *answers: Any) -> "Checked":
        shown: list[Figure | Standings] = [each for each in answers if isinstance(each, Standings)]
        try:
            shown += [show(each) for each in answers if isinstance(each, Card | list | tuple)]
            return Checked(self, fault(*answers) or "", shown)
        except Exception as error:
            return Checked(self, _why(error), shown)


class _Try(NamedTuple):
    why: str | None
    draw: Callable[[], Figure] | None  # a number has no picture
    crash: Exception | None


def _try(fault: Fault, about: Callable[..., str], function: Any, case: Any) -> _Try:
    first, *more = case if isinstance(case, Arguments) else [case]
    caption, crash = [about(first, *more)], None
    lit = [card for card in more if isinstance(card, Card)]
    try:
        is_view = isinstance(case, HeartsView | GoFishView)
        answer = ask_bot(function, case) if is_view else _lasting(answer_of(function, first, *more))
        name = bot_name(function)
        if isinstance(answer, Ask):
            lit = list(answer.matches(first.hand))
            whom = Player(answer.player)
            caption.append(say("steps.asks", name=name, player=whom, rank=answer.rank))
        else:
            held = list(answer) if isinstance(answer, list | tuple | set) else [answer]
            cards = held if all(isinstance(card, Card) for card in held) else []
            lit += cards
            caption.append(say("steps.answers", name=name, answer=cards or repr(answer)[:60]))
        why = fault(first, *more, answer)
    except Exception as error:
        why, crash = _why(error), error
    draw = partial(show, first, " ".join(caption).strip(), lit=lit)
    return _Try(why, None if isinstance(first, int) else draw, crash)


def _why(error: Exception) -> str:
    """The child's crashes come as a `PlainError`. Any other is the check's, on an odd answer."""
    return str(error) if isinstance(error, PlainError) else say("steps.odd_answer")


def _with_code(text: str) -> str:
    return re.sub(r"`([^`]*)`", r"<code>\1</code>", escape(text))


@dataclass(frozen=True, repr=False)
class Checked:
    """A verdict and its pictures. If there is a `fault`, it offers the hint, then the solution."""

    step: Step
    fault: str
    shown: Sequence[Figure | Standings]
    crash: Exception | None = None  # a live cell marks its line

    @property
    def passed(self) -> bool:
        return not self.fault

    def _say(self, key: str) -> str:
        return say(f"steps.{key}", self.step.language)

    def _verdict(self) -> tuple[str, str]:
        if self.passed:
            return self._say("right"), self.step.praise
        return self._say("not_yet"), self.fault

    def __repr__(self) -> str:
        return " ".join(self._verdict()).replace("`", "")

    def _repr_html_(self) -> str:
        word, sentence = self._verdict()
        shown = "".join(
            figure_html(s) if isinstance(s, Figure) else s._repr_html_() for s in self.shown
        )
        offer = (
            f"<details><summary>{self._say('hint')}</summary><p>{_with_code(self.step.hint)}</p>"
            f"<details><summary>{self._say('solution')}</summary>"
            f"<pre>{escape(self.step.solution.strip())}</pre></details></details>"
        )
        classes = "cg-step is-passed" if self.passed else "cg-step"
        return styled(
            f"<style>{_CSS.read_text('utf-8')}</style>"
            f'<div class="{classes}">'
            f'<p><b>{word}</b> {_with_code(sentence)}</p><div class="cg-step-shown">{shown}</div>'
            f"{'' if self.passed else offer}</div>"
        )
