"""Every step praises right answers in any style, and refuses near misses that behave differently.

A new step is found by itself. It needs five right answers in workshop_right_answers.toml, and a
line in `CHOICES` if its task allows more than one result.
"""

import re
import tomllib
from collections.abc import Iterable
from fractions import Fraction
from functools import cache
from itertools import product
from pathlib import Path
from types import SimpleNamespace

import pytest

from cardgames import (
    Ask,
    Asked,
    Card,
    Cards,
    GoFish,
    GoFishView,
    Hearts,
    Suit,
    full_deck,
    random_bot,
    shuffled_deck,
)
from cardgames.bots import ask_bot
from cardgames.language import LANGUAGES, say
from cardgames.steps import Arguments, Step
from cardgames_site.worker.activities import run
from tests.course.near_misses import near_misses, with_ending_loops
from tests.course.workshops import (
    CHECK,
    MARKED,
    STEPS,
    attempt,
    before,
    code,
    shown,
    starter,
    step_of,
    with_answer,
)

pytestmark = pytest.mark.parametrize("language", LANGUAGES)

LINES, CELLS = (
    tomllib.loads(Path(__file__).with_name(name).read_text("utf-8"))
    for name in ("workshop_answers.toml", "workshop_right_answers.toml")
)


@cache
def swedish(name):
    """The Swedish for each Norwegian name in a workshop, from the two languages' solutions."""
    pairs = {}
    for place in (place for place in STEPS if place.startswith(f"{name}/")):
        solutions = (re.sub(r'".*?"|#.*', "", step_of(place, it).solution) for it in ("nb", "sv"))
        pairs |= zip(*(re.findall(r"\w+", text) for text in solutions), strict=True)
    return pairs


def as_cell(place, language, answer):
    words = swedish(place.partition("/")[0]) if language == "sv" else {}
    return with_answer(place, language, re.sub(r"\w+", lambda w: words.get(w[0], w[0]), answer))


def right_answers(place, language):
    answers = [*CELLS[place], *LINES.get(place, {}).get("right", ())]
    return [as_cell(place, language, answer) for answer in answers]


@pytest.mark.parametrize("place", STEPS)
def test_right_answers_are_praised_and_nearly_right_ones_are_refused(place, language):
    assert len(CELLS[place]) >= 5
    for source in right_answers(place, language):
        _, checked = attempt(place, language, source)
        assert checked.passed, (source, checked)
    for line in LINES.get(place, {}).get("wrong", ()):
        _, checked = attempt(place, language, as_cell(place, language, line))
        assert not checked.passed, line
        assert say("steps.odd_answer", language) not in checked.fault, line


def asks(view):
    return [event for event in view.history if isinstance(event, Asked)]


def clues(view):
    """What the others have asked for since the bot's last question, and it may ask for too."""
    found = []
    for asked in asks(view):
        found = [] if asked.seat == view.seat else [*found, Ask(asked.seat, asked.ask.wanted)]
    return [clue for clue in found if clue in view.legal_moves]


def best(view, worth):
    worths = list(map(worth, view.legal_moves))
    return [move for move, it in zip(view.legal_moves, worths, strict=True) if it == max(worths)]


def least_nagging(view):
    own = [asked.ask for asked in asks(view) if asked.seat == view.seat]
    return best(view, lambda ask: view.hand.count(ask.rank) - own.count(ask))


def highest_duck(view):
    return sorted(card for card in view.legal_moves if card < view.taking_card)[-1:]


# The moves that a task allows. Where this gives none, it allows any. For all other steps, only
# the solution's own result is right.
CHOICES = {
    "fish/most": lambda view: best(view, lambda ask: view.hand.count(ask.rank)),
    "fish/no-nagging": least_nagging,
    "fish/listening": clues,
    "bots/legal": lambda view: [],
    "bots/ducking": highest_duck,
    "bots/the-queen": lambda view: [card for card in view.legal_moves if card == "QS"],
    "bots/passing": lambda view: (
        [card for card in Cards("QS KS AS") if card in view.hand] or best(view, lambda c: c.rank)
    ),
}


@cache
def views(game):
    """Positions from other games than the checks use."""
    found = []
    for seed in range(1000, 1016):
        played = game(seed=seed)
        while not played.is_over and len(played.moves) < 64:
            found.append(played.view(played.turn))
            played.play(random_bot(found[-1]))
    return found[:: 3 if game is GoFish else 1]


def kind(view):
    return view.is_passing, bool(view.trick), bool(view.trick) and view.trick[0].suit in view.hand


def beside(subject, example):
    """The arguments to try after a view or a hand: each suit, or each card that is held."""
    match example:
        case [Suit()]:
            return [[suit] for suit in Suit]
        case [Card()]:
            return [[card] for card in getattr(subject, "hand", subject)[::2]]
        case []:
            return [[]]


def more_cases(cases):
    """Returns hundreds of cases of the same kinds as a step's own."""
    match cases[0]:
        case int():
            return range(min(cases), max(cases) + 1)
        case Arguments([int(), *_]):
            columns = [sorted(set(column)) for column in zip(*cases, strict=True)]
            return list(map(Arguments, product(*columns)))
        case Arguments([_, *rest]):
            subjects = more_cases([case[0] for case in cases])[:: 4 if rest else 1]
            return [Arguments([it, *more]) for it in subjects for more in beside(it, rest)]
        case Card():
            return full_deck()
        case Cards():
            sizes = sorted({len(cards) for cards in cases})
            return [shuffled_deck(seed)[: sizes[seed % len(sizes)]] for seed in range(1000, 1500)]
        case GoFishView():
            return views(GoFish)
    kinds = set(map(kind, cases))
    return [view for view in views(Hearts) if kind(view) in kinds]


def handed_in(place, language, source):
    """The values that a cell gives to its step's check."""
    step = SimpleNamespace(check=lambda *values, **_: values)
    return attempt(place, language, source, {CHECK.search(source)[1]: step})[1]


def result(function, case):
    if hasattr(case, "legal_moves"):
        return ask_bot(function, case)
    return plain(function(*case) if isinstance(case, Arguments) else function(case))


@cache
def truth(place, language):
    """Returns cases for a step's function, each with the results that are right."""
    step = step_of(place, language)
    [solution] = handed_in(place, language, step.solution)
    choices = CHOICES.get(place, lambda case: [result(solution, case)])
    return [(case, choices(case) or case.legal_moves) for case in [*step.on, *more_cases(step.on)]]


def plain(value):
    """Leaves out what no task asks for: an order, a kind of collection, a seat named twice."""
    if isinstance(value, float | Fraction):
        return round(float(value), 9)
    if not isinstance(value, Iterable) or isinstance(value, str):
        return value
    items = list(value)
    return set(items) if all(type(it) is int for it in items) else sorted(Cards(items))


def behaves(place, language, values):
    """Judges what a cell hands in, without the step's check."""
    step = step_of(place, language)
    if "tournament(" in step.solution:
        return bool(values[0])
    try:
        if step.on:
            return all(result(values[0], case) in right for case, right in truth(place, language))
        return list(map(plain, values)) == list(
            map(plain, handed_in(place, language, step.solution))
        )
    except Exception:
        return False


def slips_of(place, language):
    """Near misses of the solution, and in Norwegian also of every other right answer."""
    step = step_of(place, language)
    given = MARKED.sub("", starter(place, language)).splitlines()

    def is_written_by_the_child(line):
        return line not in given and not re.search(r"\.check\(|tournament\(|seed=", line)

    is_open = (lambda line: not CHECK.match(line)) if step.on else is_written_by_the_child
    yield from near_misses(step.solution, is_open)
    if language == "nb" and "tournament(" not in step.solution:
        for source in right_answers(place, language):
            yield from near_misses(source, is_written_by_the_child)


@pytest.mark.parametrize("place", STEPS)
def test_a_near_miss_is_praised_only_if_it_behaves_as_the_task_asks(place, language):
    step, refused, misjudged = step_of(place, language), 0, []
    for source in slips_of(place, language):
        both = SimpleNamespace(check=lambda *values, **more: (values, step.check(*values, **more)))
        try:
            names = {CHECK.search(source)[1]: both}
            _, (values, checked) = attempt(place, language, with_ending_loops(source), names)
        except Exception:
            continue  # it stops before the check, as it would for the child
        refused += not checked.passed
        if checked.passed != behaves(place, language, values):
            misjudged.append(f"{source}\n{checked}")
    assert not misjudged, "\n\n".join(misjudged)
    assert refused


@pytest.mark.parametrize("place", STEPS)
def test_the_childs_names_do_not_disturb_a_check(place, language):
    name, cell = place.split("/")
    sources, solution = code(name, language), step_of(place, language).solution
    # Names that a check uses, and that neither this step nor one that it builds on does.
    theirs = " ".join(it for key, it in sources.items() if name != "cards" and "check-" not in key)
    used = set(re.findall(r"\w+(?=\()", sources[f"check-{cell}"]))
    used -= set(re.findall(r"\w+", f"{theirs} {solution}"))
    variables = before(name, language, cell) | dict.fromkeys(used, 0)
    run(sources[f"check-{cell}"], language, variables)
    variables |= dict.fromkeys(used, 0)
    assert attempt(place, language, solution, variables)[1].passed


@pytest.mark.parametrize("name", ["fish", "bots"])
def test_the_childs_bot_is_judged_by_its_own_name(name, language):
    checked = shown(name, language, "guess")
    [result], step = checked.shown, checked.step

    def named(*names):
        rows = [
            row._replace(name=new or row.name) for row, new in zip(result.rows, names, strict=True)
        ]
        return step.check("random_bot", type(result)(tuple(rows), result.game, 9, 9, language))

    assert named("kims_bot", "", "").passed
    foil = result.rows[1].name
    assert "`kims_bot`" in named(foil, "kims_bot", "").fault


@pytest.mark.parametrize("seed", [7, 8])
def test_dealing_follows_any_deck_also_when_cards_are_taken_out_of_it(seed, language):
    step, deck = step_of("cards/dealing", language), shuffled_deck(seed)
    keyword = {"nb": "fra", "sv": "från"}[language]
    for left in (deck, deck[7:], list(deck[14:]), deck[:7] + deck[14:]):
        assert step.check(deck[:7], deck[7:14], **{keyword: left}).passed
    for left in (deck, deck[7:]):
        assert deck[7].name(language) in step.check(deck[:7], deck[8:15], **{keyword: left}).fault
    without_a_deck = step.check(deck[:7], deck[7:14])
    assert without_a_deck.passed if seed == 7 else f"{keyword}=" in without_a_deck.fault


def test_an_iterator_is_judged_and_drawn_by_what_it_holds(language):
    step = step_of("cards/picking", language)
    checked = step.check(filter(lambda card: card.rank < 4, full_deck()))
    assert checked.passed
    assert repr(checked.shown) == "[<Figure 2C 3C 2D 3D 2H 3H 2S 3S>]"


def test_a_check_that_is_called_wrongly_or_cannot_judge_says_so(language):
    words = {"praise": "", "hint": "", "solution": "a = 1\nsteg.check(a)", "language": language}
    wrong_call = say("steps.wrong_call", language, code="steg.check(a)")
    assert Step(fault=lambda a: None, **words).check(1, 2).fault == wrong_call
    assert Step(on=["QS"], **words).check().fault == wrong_call
    odd = Step(fault=lambda a: a.rank and None, **words).check(1)
    assert odd.fault == say("steps.odd_answer", language)


def test_a_function_with_too_few_parameters_is_told_how_many_it_needs(language):
    checked = step_of("chance/missing", language).check(lambda one: 1)
    assert checked.fault.startswith(say("bots.error.parameters", language, bot="lambda", count=3))
