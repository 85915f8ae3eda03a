"""Put each card, one at a time, on its suit or its rank."""

from dataclasses import dataclass

from cardgames.activities import scenes
from cardgames.activities.exercises.likeness import Trait, corner, corners, difference, has
from cardgames.activities.exercises.task import Outcome, Progress, Task, Voice, mistake
from cardgames.activities.scenes import Children, Node
from cardgames.cards import Cards, Rank
from cardgames.language import capitalised


@dataclass(frozen=True)
class Sort(Task):
    cards: str
    piles: tuple[Trait, ...]

    def board(self, progress: Progress, voice: Voice) -> Children:
        cards, done = Cards(self.cards), len(progress)
        return [
            scenes.pile("row", voice.cards(cards[done : done + 1]), size="large", slots=1),
            scenes.group("seats", [self._pile(trait, cards[:done], voice) for trait in self.piles]),
        ]

    def _pile(self, trait: Trait, placed: Cards, voice: Voice) -> Node:
        cards = voice.cards(card for card in placed if has(card, trait))
        is_roomy = len(self.piles) == 2
        if isinstance(trait, Rank):
            sign = scenes.text(corner(trait, voice), "big")
        else:
            sign = scenes.picture(f"suit-{trait.code}", size="" if is_roomy else "small")
        return scenes.button(
            capitalised(trait.word(voice.language, "many")),
            trait.code,
            "tile",
            key=f"pile-{trait.code}",
            children=[
                sign,
                scenes.pile("stack", cards, size="small" if is_roomy else "tiny", slots=1),
            ],
        )

    def answer(self, progress: Progress, tap: str, voice: Voice) -> Outcome:
        card = Cards(self.cards)[len(progress)]
        trait = next(trait for trait in self.piles if trait.code == tap)
        if has(card, trait):
            return Outcome((*progress, tap), voice("sort.right", card=card))
        home = next(trait for trait in self.piles if has(card, trait))
        badges = corners(voice, card) if isinstance(trait, Rank) else {}
        why = difference(card, trait, voice)
        return mistake(progress, why, [card, f"pile-{home.code}"], badges=badges)

    def is_solved(self, progress: Progress) -> bool:
        return len(progress) == len(Cards(self.cards))
