"""The names that the editor offers."""

import cardgames
from cardgames_site.worker.cells.names import names

_VIEWS = {"GoFish": cardgames.GoFishView, "Hearts": cardgames.HeartsView}


def completions(cells: list[str]) -> dict[str, list[str]]:
    """A view's names are those of the games that the cells use."""
    used = {name for cell in cells for name in names(cell).reads}
    public = [getattr(cardgames, name) for name in cardgames.__all__]
    return {
        "api": cardgames.__all__,
        "view": _members(*[_VIEWS[game] for game in _VIEWS if game in used] or _VIEWS.values()),
        "card": _members(cardgames.Card),
        "any": _members(list, *(kind for kind in public if isinstance(kind, type))),
    }


def _members(*kinds: type) -> list[str]:
    found = {n for kind in kinds for n in (*dir(kind), *getattr(kind, "__annotations__", ()))}
    return sorted(name for name in found - set(dir(tuple)) if not name.startswith("_"))
