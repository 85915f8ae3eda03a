"""One function for each kind of practice task, which deals it so as to tempt one mistake."""

from collections.abc import Callable, Collection, Iterator
from random import Random

from cardgames.bots import random_bot, simple_bot
from cardgames.cards import Card, Cards, CardsLike, Rank, Suit, full_deck
from cardgames.rules.go_fish import Ask
from cardgames.rules.hearts import Hearts
from cardgames.rules.tricks import ALL_POINTS, SEATS, HeartsRules, points, taking_card
from cardgames.tasks.arranging import Ladder, Match, Pairs, Sort
from cardgames.tasks.best_card import NO_PASSING, BestCard, has_clear_answer
from cardgames.tasks.counting import Count, Score
from cardgames.tasks.find import FindAlike, FindHigher, FindPoints, FindSet
from cardgames.tasks.fishing import Answering, Fishing
from cardgames.tasks.likeness import Trait
from cardgames.tasks.listening import Listening
from cardgames.tasks.passing import Passing
from cardgames.tasks.play_out import PlayOut, allows_moon
from cardgames.tasks.task import BEAR, FOX, OWL, YOU, Task
from cardgames.tasks.tricks import Legal, Predict
from cardgames.tasks.verdict import WhoWins, WhoWinsHearts

CLUBS, DIAMONDS, HEARTS, SPADES = Suit
NUMBERS, HIGH = [*Rank][:9], [*Rank][9:]
JACK, QUEEN, KING, ACE = HIGH
HARMLESS = [CLUBS, DIAMONDS, SPADES]


class Deck(Random):
    """A random generator with a shuffled deck to take cards from. `level` is 0, 1 or 2."""

    def __init__(self, seed: int, level: int) -> None:
        super().__init__(seed)
        self.level, self.cards = level, self.mix(*full_deck())

    def mix(self, *cards: Card) -> list[Card]:
        return self.sample(cards, len(cards))

    def take(self, count: int, *wishes: Trait | Collection[Trait]) -> list[Card]:
        """Takes `count` cards that match all `wishes`: each a suit, a rank or a list of them."""
        sets = [{wish} if isinstance(wish, Trait) else {*wish} for wish in wishes]
        taken = [c for c in self.cards if all(c.suit in s or c.rank in s for s in sets)][:count]
        self.put_aside(*taken)
        return taken

    def each(self, *ranks: Rank) -> list[Card]:
        """Takes one card of each rank."""
        return [card for rank in ranks for card in self.take(1, rank)]

    def put_aside(self, *cards: Card | str) -> Cards:
        aside = Cards(cards)
        self.cards = [card for card in self.cards if card not in aside]
        return aside


Dealer = Callable[[Deck], Task]


def sort_suits(deck: Deck) -> Task:
    suits = deck.choice([[HEARTS, DIAMONDS], [SPADES, CLUBS]]) if deck.level < 2 else [*Suit]
    cards = [card for suit in suits for card in deck.take(1, suit, NUMBERS)]
    return Sort(deck.mix(*cards, *deck.take(2 if deck.level else 1, suits, NUMBERS)))


def find_suit(deck: Deck) -> Task:
    suit, twin = deck.sample(deck.choice([[HEARTS, DIAMONDS], [SPADES, CLUBS]]), 2)
    cards = deck.take(2, suit, NUMBERS) + deck.take(2, twin, NUMBERS)
    return FindAlike(deck.mix(*cards, *deck.take(deck.level, NUMBERS)), suit)


def find_rank(deck: Deck) -> Task:
    rank, *others = deck.sample(NUMBERS, 9)
    model, *alike = deck.take(2 + deck.level, rank)
    return FindAlike(deck.mix(*alike, *deck.take(3, model.suit, others)), rank, model)


def _tell_apart(deck: Deck, *twins: Rank) -> Task:
    models, cards = deck.each(*twins), deck.each(*twins) + deck.take(1 + deck.level, twins)
    return Sort(deck.mix(*cards), twins, models)


def six_or_nine(deck: Deck) -> Task:
    return _tell_apart(deck, Rank.SIX, Rank.NINE)


def jack_or_king(deck: Deck) -> Task:
    return _tell_apart(deck, JACK, KING)


def pair_numbers(deck: Deck) -> Task:
    ranks = [Rank.SIX, Rank.NINE, *deck.sample(NUMBERS[:4], deck.level)]
    return Pairs(deck.mix(*deck.each(*ranks, *ranks)))


def match_letters(deck: Deck) -> Task:
    ranks = [JACK, KING, *deck.sample([QUEEN, ACE], 2 if deck.level else 1)]
    return Match(deck.mix(*deck.each(*ranks)), deck.sample(ranks, len(ranks)))


def ask_openly(deck: Deck) -> Task:
    ranks, asks = deck.sample(NUMBERS, 9), 2 if deck.level else 1
    hand = deck.each(*ranks[: 2 + deck.level + asks // 2])
    fox = deck.each(*ranks[:asks], *ranks[7:])
    return Fishing(hand, fox, deck.take(6, NUMBERS), asks, pairs=True)


def _answer(deck: Deck, count: int) -> Task:
    rank, twin = deck.sample(deck.choice([[Rank.SIX, Rank.NINE], [JACK, KING]]), 2)
    others = deck.each(*deck.sample(NUMBERS[:4], 1 + deck.level))
    return Answering(deck.take(count, rank) + deck.take(1 if count else 2, twin) + others, rank)


def give_all(deck: Deck) -> Task:
    return _answer(deck, deck.choice([2, 3]) if deck.level else 2)


def make_the_call(deck: Deck) -> Task:
    return _answer(deck, 0)


def after_a_hit(deck: Deck) -> Task:
    ranks = deck.sample([*Rank], 13)
    own = ranks[: 2 + deck.level]
    return Fishing(deck.each(*own, own[0]), deck.each(*own, *ranks[11:]), deck.take(7), asks=2)


def after_a_miss(deck: Deck) -> Task:
    ranks = deck.sample([*Rank], 13)
    return Fishing(deck.each(*ranks[: 3 + deck.level]), deck.each(*ranks[9:]), deck.take(7), asks=2)


def empty_hand(deck: Deck) -> Task:
    rank, *others = deck.sample([*Rank], 13)
    return Fishing(deck.take(3, rank), deck.each(rank, *others[:3]), deck.each(*others[3:]))


def find_set(deck: Deck) -> Task:
    rank, near, other = deck.sample([*Rank], 3)
    return FindSet(deck.mix(*deck.take(4, rank), *deck.take(3, near), *deck.take(1, other)))


def most_sets(deck: Deck) -> Task:
    """Deals three hands: the winner's, one with many cards, and an empty one."""
    ranks = deck.sample([*Rank], 13)
    sets = [deck.take(4, rank) for rank in ranks[:4]]
    hands = [sets[0] + sets[1] + deck.each(ranks[4]), sets[2] + deck.each(*ranks[5:10]), sets[3]]
    return WhoWins(deck.sample(hands, 3))


def listen(deck: Deck) -> Task:
    """Deals the child the ranks `a`, `b` and `c`. One player asks for `a`; at level 2, one `b`."""
    a, b, c, x, y, z, *rest = deck.sample([*Rank], 13)
    hands: list[tuple[Rank, ...]]
    if deck.level == 2:
        hands, heard = [(a, y), (x, z), (b, y)], [(OWL, a), (BEAR, x), (FOX, b)]
    elif deck.level == 1:  # the fox's card moves to the owl
        hands, heard = [(a, x), (a, y)], [(OWL, x), (FOX, a), (FOX, y)]
    elif deck.random() < 0.5:
        hands, heard = [(a, y), (x, z)], [(OWL, a), (FOX, x)]
    else:
        hands, heard = [(x, y), (a, z)], [(OWL, x), (FOX, a)]
    dealt = [deck.each(*ranks) for ranks in [(a, b, c), *hands]]
    return Listening(dealt, [Ask(*ask) for ask in heard], deck.each(*rest), 1 + deck.level // 2)


def ladder(deck: Deck) -> Task:
    ranks = deck.sample([*Rank][: 9 if deck.level == 0 else 12], 2 + deck.level)
    return Ladder(deck.mix(*deck.each(ACE, *ranks)))


def find_higher(deck: Deck) -> Task:
    [than] = deck.take(1, [*Rank][4 + 2 * deck.level : 12])
    lower = deck.take(2, [rank for rank in Rank if rank <= than.rank])
    return FindHigher(deck.mix(*deck.each(ACE), *lower, *deck.take(1 + deck.level)), than)


def _suits(deck: Deck) -> list[Suit]:
    """Returns the suits, the led one first and hearts last. Puts 2C and QS aside."""
    deck.put_aside("2C", "QS")
    return [*deck.sample(HARMLESS, 3), HEARTS]


def _legal(deck: Deck, hand: list[Card], trick: CardsLike = "", after: CardsLike = "") -> Task:
    """Makes a `Legal` task. At level 2 the child must also say when all cards are found."""
    return Legal(hand, trick, after, until_done=deck.level == 2)


def follow_suit(deck: Deck) -> Task:
    led, last, *others = _suits(deck)
    trick = deck.take(2 if deck.level == 2 else 1, led) + deck.take(1 if deck.level else 0, last)
    hand = deck.take(deck.choice([1, 2]), led) + deck.take(2, last) + deck.take(1, others)
    return _legal(deck, hand, trick)


def discard(deck: Deck) -> Task:
    led, *others = _suits(deck)
    return _legal(deck, deck.take(4 if deck.level else 3, others), deck.take(1 + deck.level, led))


def off_suit_ace(deck: Deck) -> Task:
    led, *others = _suits(deck)
    first, *rest = deck.take(3 - deck.level // 2, led, NUMBERS)
    rest += deck.take(1, others, ACE) + deck.take(deck.level // 2, others, [JACK, QUEEN, KING])
    return Predict([first, *deck.mix(*rest)], deck.choice(SEATS))


def ace_is_high(deck: Deck) -> Task:
    led, *_ = _suits(deck)
    cards = deck.take(1, led, ACE) + deck.take(1, led, KING) + deck.take(2, led)
    return Predict(deck.mix(*cards), deck.choice(SEATS))


def find_points(deck: Deck) -> Task:
    cards = [*deck.put_aside("QS"), *deck.take(2, HEARTS), *deck.take(1, QUEEN)]
    return FindPoints(deck.mix(*cards, *deck.take(1, DIAMONDS), *deck.take(1, SPADES)))


def count_points(deck: Deck) -> Task:
    queens = deck.put_aside("QH", "QS")[: deck.level]
    hearts = deck.take(1, HEARTS, NUMBERS[3:]) + deck.take(0 if deck.level else 1, HEARTS)
    return Count(deck.mix(*queens, *hearts, *deck.take(4 - len(queens + hearts), HARMLESS)))


def fewest_points(deck: Deck) -> Task:
    scores = [deck.randrange(50, 60), *deck.sample(range(45), 2)]
    last = -sum(scores) % ALL_POINTS
    if last == min(scores):
        last += ALL_POINTS
    return WhoWinsHearts(deck.sample([*scores, last], 4))


def _endings(deck: Deck) -> Iterator[tuple[list[Cards], list[int]]]:
    """Yields late tricks with points, which the child plays last to and can take or avoid.

    Each is the four hands (the others hold only their card of the trick) and the points taken.
    """
    while True:
        game = Hearts(HeartsRules(passing=("none",)), seed=deck.getrandbits(32))
        while game.turn is not None and not game.deal_scores:
            view = game.view(game.turn)
            if len(view.trick) == 3 and points(view.trick) and len(view.hand) <= 5:
                takes = {taking_card([*view.trick, card]) is card for card in view.legal_moves}
                if takes == {True, False}:
                    taken = [view.taken[(view.seat + seat) % 4] for seat in SEATS]
                    yield [view.hand, *(Cards(card) for card in view.trick)], taken
            game.play(random_bot(view))


def duck(deck: Deck) -> Task:
    hands, taken = next(ending for ending in _endings(deck) if not allows_moon(*ending))
    return PlayOut(hands, FOX, "no_points", points_open=True, taken=taken)


def stop_the_moon(deck: Deck) -> Task:
    """Deals a trick that gives one player all 26 points, unless the child takes it."""
    hands = next(hands for hands, _ in _endings(deck) if not points(hands[0]))
    trick = [card for (card,) in hands[1:]]
    taken = [0, 0, 0, 0]
    taken[FOX + trick.index(taking_card(trick))] = ALL_POINTS - points(trick)
    return PlayOut(hands, FOX, "stop_the_moon", points_open=True, taken=taken)


def best_card(deck: Deck) -> Task:
    """Lets bots play until your turn has a clear answer.

    A higher level has more played cards to count. Only the highest asks what to lead.
    """
    tricks_gone = range(1 + 2 * deck.level, 5 + 2 * deck.level)
    while True:
        game = Hearts(seed=deck.getrandbits(32), deal_number=NO_PASSING)
        hands = game.hands
        while len((view := game.view(game.turn or YOU)).tricks) < tricks_gone.stop:
            fits_level = len(view.tricks) in tricks_gone and (view.trick or deck.level == 2)
            if view.seat == YOU and fits_level and has_clear_answer(game):
                return BestCard(hands, game.moves)
            game.play(simple_bot(view))


def _with_points(deck: Deck) -> list[Card]:
    """Deals a hand with point cards and others, and no clubs."""
    queen = deck.put_aside("2C", "QS")[1:]
    return [*queen, *deck.take(2 if deck.level else 1, HEARTS), *deck.take(2, [DIAMONDS, SPADES])]


def first_card(deck: Deck) -> Task:
    return _legal(deck, [*_with_points(deck)[1:], Card("2C"), *deck.take(1, CLUBS)])


def first_trick(deck: Deck) -> Task:
    return _legal(deck, _with_points(deck), ["2C", *deck.take(deck.level, CLUBS)])


def too_early(deck: Deck) -> Task:
    return _legal(deck, _with_points(deck), after=sorted(deck.take(4, CLUBS)))


def opened(deck: Deck) -> Task:
    hand, (low, middle, high) = _with_points(deck), sorted(deck.take(3, CLUBS))
    return _legal(deck, hand, after=[middle, *deck.mix(low, *deck.take(1, HEARTS)), high])


def pass_sideways(deck: Deck) -> Task:
    return _pass(deck, deck.choice([2, 3]))


def pass_or_keep(deck: Deck) -> Task:
    return _pass(deck, deck.choice([1, 1, 4]))


def _pass(deck: Deck, deal: int) -> Task:
    hand = sorted(deck.take(3, HIGH) + deck.take(2, NUMBERS), key=lambda card: card.index)
    return Passing(hand, deal, deck.take(3, NUMBERS), deck.level == 1, says_where=deck.level < 2)


def one_short(deck: Deck) -> Task:
    return Score(deck.choice(SEATS[1:]), deck.take(1, HEARTS))


def whole_moon(deck: Deck) -> Task:
    return Score(deck.choice(SEATS[1:]), for_you=deck.random() < 0.5)
