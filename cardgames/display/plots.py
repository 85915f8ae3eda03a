"""Two pictures of chance, for a notebook: shares as bars, and an estimate as it settles."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from html import escape
from itertools import accumulate
from pathlib import Path
from typing import Any, SupportsFloat

from cardgames.language import PlainError, say

_CSS = Path(__file__).with_name("chart.css").read_text("utf-8")
_LEFT, _WIDTH, _BOTTOM, _HEIGHT = 46, 264, 160, 150  # the curve's frame, in the SVG's units


@dataclass(frozen=True, repr=False)
class Plot:
    """A picture, and what it shows in words."""

    html: str
    text: str

    def __repr__(self) -> str:
        return self.text

    def _repr_html_(self) -> str:
        return f'<style>{_CSS}</style><figure class="cg-chart cg-plot">{self.html}</figure>'


def _percent(share: SupportsFloat) -> str:
    if not (isinstance(share, SupportsFloat) and 0 <= float(share) <= 1):
        raise PlainError(say("steps.not_a_share", value=share))
    return f"{100 * float(share):.1f}\N{NO-BREAK SPACE}%".replace(".0", "").replace(".", ",")


def bars(shares: Mapping[Any, SupportsFloat], caption: str = "") -> Plot:
    """Draws a labelled bar for each share, which is a number from 0 to 1."""
    text = "\n".join(f"{label}: {_percent(share)}" for label, share in shares.items())
    rows = "".join(
        f'<span>{escape(str(label))}</span><svg><rect width="{float(share):.2%}" height="22"'
        f' rx="4" fill="#c77700"/></svg><b>{_percent(share)}</b>'
        for label, share in shares.items()
    )
    return Plot(f"<figcaption>{escape(caption)}</figcaption><div>{rows}</div>", text)


def curve(answers: Iterable[object], exact: SupportsFloat) -> Plot:
    """Draws the share of true answers after each trial, and a dashed line at the `exact` share."""
    if not (totals := list(accumulate(int(bool(answer)) for answer in answers))):
        raise PlainError(say("steps.no_trials"))
    trials, share = len(totals), totals[-1] / len(totals)
    text = say("steps.estimate", yes=totals[-1], all=trials, share=_percent(share))
    key = say("steps.exact", share=_percent(exact))
    top = next((top for top in (0.1, 0.2, 0.6) if 1.5 * max(share, float(exact)) < top), 1)

    def y(share: float) -> float:
        return round(_BOTTOM - _HEIGHT * min(share / top, 1), 1)

    drawn = [*range(1, trials, 1 + trials // 1000), trials]
    points = " ".join(f"{_LEFT + _WIDTH * n / trials:.1f},{y(totals[n - 1] / n)}" for n in drawn)
    grid = "".join(
        f'<path d="M{_LEFT},{y(at)}h{_WIDTH}"/><text x="40" y="{y(at) + 4}">{_percent(at)}</text>'
        for at in (0, top / 2, top)
    )
    svg = (
        f'<svg viewBox="0 0 312 182">{grid}<path class="is-trials" d="M{points}"/>'
        f'<path class="is-exact" d="M{_LEFT},{y(float(exact))}h{_WIDTH}"/>'
        f'<text x="{_LEFT + _WIDTH}" y="178">{say("steps.trials", all=trials)}</text></svg>'
    )
    return Plot(f"<figcaption>{text}</figcaption>{svg}<p>{key}</p>", f"{text} {key}")
