"""Simulated children. They answer from the rules as written here, and not from the engine."""

from collections import Counter
from types import SimpleNamespace

from cardgames import Asked, Card, Cards, Drew, Rank, Suit
from cardgames.scenes.nodes import nodes
from cardgames.scenes.pen import Pen

PEN = Pen("nb", "lessons", you=0)
FISH_MISTAKES = ["asks_for_any", "gives_one", "draws_after_a_hit", "empty_hand_wins"]
FISH_MISTAKES += ["takes_lookalikes"]
HEARTS_MISTAKES = ["ace_as_one", "any_suit", "follows_the_last", "off_suit_ace", "face_value"]
HEARTS_MISTAKES += [
    "queen_of_hearts",
    "points_at_first",
    "leads_early",
    "wrong_way",
    "is_25_enough",
]
LOOKALIKE = {"6": "9", "9": "6", "J": "K", "K": "J"}


def value(card, belief=None):
    if belief == "ace_as_one" and card.code[0] == "A":
        return 1
    return "23456789TJQKA".index(card.code[0]) + 2


def worth(card, belief=None):
    if card.code == "QS" or (card.code == "QH" and belief == "queen_of_hearts"):
        return 13
    if card.code[1] == "H" and belief == "face_value" and value(card) <= 10:
        return value(card)
    return int(card.code[1] == "H")


def taker(trick, belief=None):
    aces = [card for card in trick if card.code[0] == "A"]
    if belief == "off_suit_ace" and aces:
        return aces[0]
    return max((c for c in trick if c.suit is trick[0].suit), key=lambda c: value(c, belief))


def allowed(hand, trick, is_first, is_open, belief=None):
    harmless = [card for card in hand if not worth(card)]
    if not trick:
        if is_first:
            return [Card("2C")]
        return hand if is_open or belief == "leads_early" else harmless or hand
    suit = trick[-1 if belief == "follows_the_last" else 0].suit
    if (following := [card for card in hand if card.suit is suit]) and belief != "any_suit":
        return following
    return harmless or hand if is_first and belief != "points_at_first" else hand


def opens_points(trick):
    """A point card that is discarded or led opens. The queen on a spade lead does not."""
    return any(worth(c) and (c is trick[0] or c.suit is not trick[0].suit) for c in trick)


def hand_on_screen(task, progress):
    piles = [node for node in nodes(task.board(progress, PEN)) if node.get("style") == "hand"]
    return [Card(node["code"]) for pile in piles for node in nodes(pile)]


def tapping(cards):
    return {f"card:{card}" for card in cards}


def sure_holders(history):
    """Who must hold which rank, to one who has listened."""
    sure = set()
    for event in history:
        if isinstance(event, Asked):
            sure = sure - {(event.ask.player, event.ask.rank)} | {(event.seat, event.ask.rank)}
        elif not isinstance(event, Drew):
            sure.discard((event.seat, event.cards[0].rank))
    return sure


def _fishing(task, progress, belief):
    hand, fox = hand_on_screen(task, progress), [*Cards(task.fox)]
    has_hit = None
    for code in progress:
        has_hit = any(card.rank.code == code for card in fox)
        fox = [card for card in fox if card.rank.code != code]
    if not hand:
        return {"won" if belief == "empty_hand_wins" else "sea"}
    if has_hit is False or (has_hit and belief == "draws_after_a_hit"):
        return {"sea"}
    if task.pairs and belief == "asks_for_any":
        return tapping(fox)
    return tapping(hand + [card for card in fox if task.pairs and card.rank in Cards(hand)])


def _answering(task, progress, belief):
    codes = Rank(task.rank).code
    codes += LOOKALIKE.get(codes, "") * (belief == "takes_lookalikes")
    owed = [card for card in Cards(task.hand) if card.code[0] in codes]
    kept = [card for card in owed if card.code not in progress]
    if not owed:
        return {"call"}
    if not kept:
        return {"give", "seat:1"}
    return {"give"} if progress and belief == "gives_one" else tapping(kept)


def _passing(task, progress, belief):
    if task.deal == 4:
        return {"keep"}
    if len(progress) == 3:
        left, right = (3, 1) if belief == "wrong_way" else (1, 3)
        return {f"seat:{[2, left, right][task.deal - 1]}"}
    left = [card for card in Cards(task.hand) if card.code not in progress]
    wanted = Counter(sorted(map(value, Cards(task.hand)))[-3:])
    wanted.subtract(map(value, Cards(progress)))
    return tapping(card for card in left if wanted[value(card)] > 0 or not task.highest)


def play_out(task, progress):
    """The position when it is your turn again, or the play is over."""
    hands, yours = [[*hand] for hand in task.hands], [*Cards(progress)]
    holders = [seat for seat, hand in enumerate(hands) if Card("2C") in hand]
    now = SimpleNamespace(taken=[*task.taken], takers=[], trick=[], legal=[], hand=hands[0])
    now.is_first = task.leader is None and bool(holders) and not any(task.taken)
    now.is_open = task.points_open or sum(task.taken) not in (0, 13)
    turn = [*holders, 0][0] if task.leader is None else task.leader
    while (now.trick or hands[1]) and not is_spoilt(task, now):
        now.legal = allowed(hands[turn], now.trick, now.is_first, now.is_open)
        if turn == 0 and not yours:
            break
        card = now.legal[0] if turn else yours.pop(0)
        follows_spades = now.trick and now.trick[0].suit is card.suit is Suit.SPADES
        now.is_open |= worth(card) > 0 and not follows_spades
        hands[turn].remove(card)
        now.trick.append(card)
        turn = (turn + 1) % 4
        if len(now.trick) == 4:
            turn = (turn + now.trick.index(taker(now.trick))) % 4
            now.taken[turn] += sum(map(worth, now.trick))
            now.takers.append(turn)
            now.trick, now.legal, now.is_first = [], [], False
    return now


def is_spoilt(task, now):
    return {
        "follow_the_rules": False,
        "every_trick": any(now.takers),
        "no_points": now.taken[0] > task.taken[0],
        "moon": any(now.taken[1:]),
        "stop_the_moon": now.takers and 26 in now.taken,
    }[task.goal]


def _playing_out(task, progress):
    legal = play_out(task, progress).legal
    fine = [card for card in legal if not is_spoilt(task, play_out(task, (*progress, card)))]
    return tapping(fine) if legal else {"retry"}


def answers(task, progress, belief=None):
    """The taps that a child with this belief takes to be right."""
    kind = type(task).__name__
    cards = Cards(getattr(task, "cards", ""))
    left = [card for card in cards if card.code not in progress]
    ranks = Counter(card.rank for card in cards)
    match kind:
        case "Sort":
            card = cards[len(progress)]
            return {f"pile:{(card.suit if isinstance(task.traits[0], Suit) else card.rank).code}"}
        case "Pairs":
            return tapping(
                c for c in left if len(progress) % 2 == 0 or c.code[0] == progress[-1][0]
            )
        case "Match":
            order = task.order or sorted(ranks)
            return tapping(card for card in left if card.rank is order[len(progress)])
        case "Ladder":
            return tapping(card for card in left if value(card) == min(map(value, left)))
        case "FindAlike":
            return tapping(card for card in left if task.like.code in card.code)
        case "FindHigher":
            return tapping(card for card in left if value(card) > value(task.than))
        case "FindPictures":
            return tapping(card for card in left if card.code[0] in "JQK")
        case "FindSet":
            return tapping(card for card in left if ranks[card.rank] == 4)
        case "FindPoints":
            return tapping(filter(worth, left))
        case "Fishing":
            return _fishing(task, progress, belief)
        case "Answering":
            return _answering(task, progress, belief)
        case "Listening":
            sure = sure_holders(task._game(progress).history)
            seats = {f"seat:{s}" for s, rank in sure if s and rank.code in progress[-1:]}
            return seats | tapping(hand_on_screen(task, progress)) if progress else {"listen"}
        case "WhoWins":
            sets = [[*Counter(c.rank for c in hand).values()].count(4) for hand in task.hands]
            is_empty = [4 * n == len(hand) for n, hand in zip(sets, task.hands, strict=True)]
            best = is_empty if belief == "empty_hand_wins" else sets
            return {f"seat:{best.index(max(best))}"}
        case "WhoWinsHearts":
            return {f"seat:{task.scores.index(min(task.scores))}"}
        case "Legal":
            hand, trick = Cards(task.hand), Cards(task.trick)
            is_first = "2C" in (trick[:1] or hand) and not task.after
            is_open = opens_points(task.after)
            legal = allowed([*hand], trick, is_first, is_open, belief)
            return tapping(card for card in legal if card.code not in progress) or {"done"}
        case "Predict":
            return tapping([taker(cards, belief)])
        case "PlayOut":
            return _playing_out(task, progress)
        case "Passing":
            return _passing(task, progress, belief)
        case "Count":
            return {f"number:{sum(worth(card, belief) for card in cards)}"}
        case "Score":
            took = 26 - sum(map(worth, Cards(task.yours)))
            if took == 26 or (took == 25 and belief == "is_25_enough"):
                return {f"number:{26 * task.for_you}"}
            return {f"number:{26 - took if task.for_you else took}"}
    raise AssertionError(kind)


def sit_through(series, dice, belief=None, blind=0.0):
    """Play to the last screen. `blind` is the share of taps made blindly."""
    while not series.is_finished:
        task, progress = series.task, series.progress
        if task.is_solved(progress):
            series.on_next(None)
            continue
        offered = {str(tap): tap for tap in task.taps(progress)}
        # Once a mistake has been explained, the child finishes that task.
        thought = answers(task, progress, None if series.has_mistake else belief) & offered.keys()
        is_blind = dice.random() < blind and not series.has_mistake
        tap = offered[dice.choice(sorted(offered if is_blind else thought))]
        outcome = task.answer(progress, tap, PEN)
        series.progress = outcome.progress
        if type(outcome).__name__ == "Mistake":
            series.note_mistake()
    return series.scene()
