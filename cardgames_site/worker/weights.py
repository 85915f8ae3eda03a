"""Lets the Hearts network fetch its weights at first use, since most pages never need them."""

from collections.abc import Callable
from typing import Any

from cardgames.bots.hearts import network
from cardgames.language import PlainError, say


def fetch_with(download: Callable[[], Any]) -> None:
    """`download` is JavaScript's. It returns the file's bytes, or nothing if it failed."""

    def read() -> bytes:
        if not (file := download()):
            raise PlainError(say("coach.wrong.no_network"))
        return bytes(file.to_bytes())

    network.read_weights = read
