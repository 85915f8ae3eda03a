"""Comparisons and names as a child types them: true, false or explained, never silently wrong."""

import pytest

import cardgames
from cardgames import Ask, Card, Cards, GoFish, Hearts, Rank, Suit, full_deck, set_language
from cardgames.language import LANGUAGES, resolve, say
from cardgames.language.errors import in_brief


def at_hand():
    names = {name: getattr(cardgames, name) for name in cardgames.__all__}
    return names | {"card": Card("QS"), "hand": Cards("7H KS KD")}


@pytest.mark.parametrize(
    ("true", "false"),
    [
        ("card == 'spar dame'", "card == 'spar konge'"),
        ("'spader dam' == card", "card != 'QS'"),
        ("card.suit == 'spar'", "card.suit == 'hjärter'"),
        ("card.suit in ['ruter', '♠']", "card.suit != 'spader'"),
        ("Card('7H').rank == 7", "Card('7H').rank == 8"),
        ("card.rank == 12 and card.rank == 'damen'", "card.rank == 'konge'"),
        ("card.rank > 5 and 0 < card.rank < 100", "card.rank > 12"),
        ("card.rank >= 'dame'", "card.rank <= 'knekt'"),
        ("card > 'spar knekt'", "card >= 'kløver konge'"),
        ("Rank('konge') in hand", "Rank('dame') in hand"),
        ("'konge' in hand and 7 in hand", "'damer' in hand or 8 in hand"),
        ("Suit('ruter') in hand and 'spar' in hand", "'kløver' in hand"),
        ("'spar konge' in list(hand)", "'spar dame' in sorted(hand)"),
        ("hand.count('konger') == 2", "hand.count(Suit.CLUBS)"),
        ("hand == '7H KS KD' and hand == list(hand)", "hand != '7H KS KD'"),
        ("Cards() == []", "hand == [] or hand == [None] * 3"),
        ("Ask(1, 13) == Ask(1, 'konge')", "Ask(2, 3) == Ask(3, 2)"),
        ("card != None and card != ''", "card == None or card == '' or card in (True, 1.5, ())"),
        ("card.suit != card.rank", "None in hand"),
        ("Ask(1, 'KS') == Ask(1, 'spar konge')", "Ask(1, 'KS') == Ask(1, 'K')"),
        ("card in {Card('QS')} and card in {'QS'}", "card in {'QH'}"),
        ("card.rank in {11, 12} and 12 in {card.rank}", "card.rank in {11, 13}"),
        ("{'S': True}[card.suit] and {12: True}[card.rank]", "{'H': True}.get(card.suit)"),
    ],
)
def test_a_comparison_means_what_it_says(true, false):
    assert eval(true, at_hand()) is True
    assert not eval(false, at_hand())


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("card == 'spar dme'", "«dme»"),
        ("card != 'spar dme'", "«dme»"),
        ("'spar dme' in hand", "«dme»"),
        ("card.suit == 'rød'", "«rød» er ikke en farge"),
        ("card.suit == 'konge'", "«konge» er ikke en farge"),
        ("card.rank > 'kong'", "«kong» er ikke en valør"),
        ("card == 'dame'", "er `.rank`"),
        ("card > 5", "er `.rank`"),
        ("card == 'spar'", "er `.suit`"),
        ("Rank('konge') in list(hand)", "er `.rank`"),
        ("'konge' in GoFish(seed=1).legal_moves", "et annet spørsmål"),
        ("Ask('konge', 1)", r'først. Skriv Ask\(1, "konge"\)'),
        ("Ask(Rank.KING, 2)", r'først. Skriv Ask\(2, "konge"\)'),
        ("Ask(7, 1)", r'først. Skriv Ask\(1, "7"\)'),
        ("Ask(1, 15)", "«15» er ikke en valør"),
        ("Ask(1, 'kongn')", "ikke en valør. Skriv for eksempel «dame»"),
        ("Ask(1, 'spar')", "ikke en valør. Skriv for eksempel «dame»"),
        ("Ask(1, 'spar kongn')", "«kongn» i «spar kongn»"),
        ("show('QS', 'KH')", r'«KH» står der bildeteksten.*show\("QS KH"\)'),
        ("show('spar dame', 'hjerter konge')", "bildeteksten"),
        ("show(hand, Card('2C'))", "bildeteksten"),
        ("taking_card([])", "Stikket er tomt"),
        ("shuffled_deck('sju')", "seed"),
    ],
)
def test_what_cannot_be_meant_gets_its_cause(source, cause):
    with pytest.raises(ValueError, match=cause):
        eval(source, at_hand())


@pytest.mark.parametrize(
    ("cards", "caption"),
    [("QS", "spar dame"), ("QS", "QS"), ("QS", "13"), ("QS", ""), ("5H 9H KH", "Tre hjerter")],
)
def test_a_caption_may_still_speak_of_cards(cards, caption):
    assert cardgames.show(cards, caption).caption == caption


FORMS = {
    "K": "kongen kungen kongene kungarna",
    "Q": "damen damene damerna dronningen",
    "J": "knekten knektene knektarna",
    "A": "esset essene essen äss ässet",
    "7": "syver syvere sjueren sjuerne sjuan sjuorna 7-ere 7ere 7'ere 7-er 7:or 7:an",
    "T": "tieren tian 10-ere 10:or",
}


@pytest.mark.parametrize(("code", "forms"), FORMS.items())
def test_a_rank_is_read_in_every_form(code, forms):
    for form in forms.split():
        assert Rank(form).code == Ask(1, form).wanted.code == code
        assert Card(f"spar {form}").code == Card(f"Spar{form}").code == f"{code}S"


@pytest.mark.parametrize(
    ("code", "names"), [("nb", "norsk no NB nb_NO Bokmål"), ("sv", "svenska SV sv-SE svensk")]
)
def test_a_language_is_read_by_its_names(code, names):
    for name in names.split():
        set_language(name)
        assert resolve() == resolve(name) == code
    assert Card("QS").name() == Card("QS").name(code)


def test_the_words_that_a_first_bot_needs():
    worth = {card.code: card.points for card in full_deck() if card.points}
    assert worth == {f"{rank}H": 1 for rank in "23456789TJQKA"} | {"QS": 13}
    deck = cardgames.shuffled_deck
    assert deck(7) == deck(7) != deck(8)
    assert deck() != deck()
    assert sorted(deck()) == sorted(full_deck())
    assert cardgames.taking_card("6S TS AD 8S") is Card("TS")
    game = Hearts(seed=8, deal_number=4)
    assert game.view(0).taking_card is None
    for _ in range(3):
        game.play(max(game.legal_moves))
    assert game.view(0).taking_card is max(c for c in game.view(0).trick if c.suit is Suit.CLUBS)


def test_a_card_is_no_wish_for_its_rank():
    with pytest.raises(ValueError, match="ikke si fargen"):
        GoFish(hands=["KS", "KH"]).play(Ask(1, "KH"))


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(
    ("source", "key", "values"),
    [
        ("import kortspill", "no_module", {"name": "kortspill"}),
        ("def f():\n  n += 1\nf()", "no_value_yet", {}),
        ("card < Hearts().view(0).taking_card", "none", {}),
        ("hand.remove(card)", "fixed", {}),
        ("GoFish().legal_moves.pop()", "fixed", {}),
        ("import random\nrandom.shuffle(full_deck())", "fixed", {}),
        ("Hearts().view(0).hand = []", "fixed", {}),
        ("xyzzy", "unknown_name", {"name": "xyzzy"}),
        ("from cardgames import xyzzy", "unknown_name", {"name": "xyzzy"}),
        ("card.point", "unknown_name", {"name": "point"}),
        ("max([])", "empty_list", {}),
        ("hand[3]", "short_list", {}),
        ("{'spar': 1}['ruter']", "no_key", {}),
        ("1 / 0", "zero", {}),
        ("def f():\n  f()\nf()", "recursion", {}),
        ("[0] * 10**30", "memory", {}),
        ("card.points()", "not_callable", {}),
        ("list(full_deck)", "not_called", {}),
        ("max(card)", "not_a_list", {}),
        ("Ask(1)", "arguments", {"name": "Ask"}),
        ("'poeng: ' + 13", "mixed", {}),
        ("raise OSError('<b>')", "other", {}),
    ],
)
def test_an_error_is_explained_without_its_code_too(source, key, values, language):
    set_language(language)
    with pytest.raises(Exception) as caught:
        exec(source, at_hand())
    assert in_brief(caught.value) == say(f"errors.{key}", **values)
