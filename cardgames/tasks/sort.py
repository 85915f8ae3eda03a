"""Put each card, one at a time, on its suit or its rank."""

from dataclasses import dataclass

from cardgames.cards import Card, Cards
from cardgames.language import capitalised
from cardgames.scenes import nodes as scenes
from cardgames.scenes.nodes import Children, Node
from cardgames.tasks.likeness import Trait, corners, difference, has, symbol
from cardgames.tasks.task import Outcome, Progress, Task, Voice, mistake
from cardgames.tasks.tray import cheer


@dataclass(frozen=True)
class Sort(Task):
    """`models` lie on the piles from the start, so that ranks that look alike are side by side."""

    cards: str
    piles: tuple[Trait, ...]
    models: str = ""

    def board(self, progress: Progress, voice: Voice) -> Children:
        waiting = Cards(self.cards)[len(progress) :]
        return [
            scenes.pile("row", voice.cards(waiting[:1]), size="large") if waiting else cheer(),
            scenes.group("seats", [self._pile(trait, progress, voice) for trait in self.piles]),
        ]

    def _placed(self, trait: Trait, progress: Progress) -> list[Card]:
        cards = Cards(self.models) + Cards(self.cards)[: len(progress)]
        return [card for card in cards if has(card, trait)]

    def _pile(self, trait: Trait, progress: Progress, voice: Voice) -> Node:
        cards = voice.cards(self._placed(trait, progress))
        pile = scenes.pile("fan", cards, size="" if self.models else "small", slots=1)
        name = capitalised(trait.word(voice.language, "many"))
        parts = [symbol(trait, voice), pile]
        return scenes.button(name, trait.code, "tile", key=f"pile-{trait.code}", children=parts)

    def answer(self, progress: Progress, tap: str, voice: Voice) -> Outcome:
        card = Cards(self.cards)[len(progress)]
        trait = next(trait for trait in self.piles if trait.code == tap)
        if has(card, trait):
            return Outcome((*progress, tap), voice("sort.right", card=card))
        home = next(trait for trait in self.piles if has(card, trait))
        tops = [self._placed(each, progress)[-1] for each in self.piles if self.models]
        badges = corners(voice, card, *tops) if tops else {}
        why = difference(card, trait, voice)
        return mistake(progress, why, [card, f"pile-{home.code}"], badges=badges)

    def is_solved(self, progress: Progress) -> bool:
        return len(progress) == len(Cards(self.cards))
