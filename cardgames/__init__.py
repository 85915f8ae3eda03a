"""Learn suits, ranks, Go Fish and Hearts, in Norwegian and Swedish."""

from cardgames.cards import Card, Cards, Rank, Suit, full_deck
from cardgames.language import set_language
from cardgames.rules.game import IllegalMove
from cardgames.rules.go_fish import Ask, GoFish, GoFishRules
from cardgames.rules.hearts import Hearts
from cardgames.rules.saving import load_game, save_game
from cardgames.rules.tricks import HeartsRules
