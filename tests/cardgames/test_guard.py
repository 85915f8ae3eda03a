"""A cell stops where a name would miss its card in a set or a dictionary. All else is Python's."""

import ast
import json
import re
import subprocess
import sys

import pytest

from cardgames import Card, Rank, Suit, diagrams, show
from cardgames.guard import guarded
from cardgames.language import LANGUAGES, PlainError, speaking

START = """
from collections import Counter, OrderedDict, defaultdict
from cardgames import *
kort, hand = Card("QS"), Cards("QS 7H 8H")
farger = [k.suit for k in hand]
"""
MISSES = [
    'svar = kort.suit in {"spar", "hjerter"}',
    'svar = kort.suit not in frozenset(["spader"])',
    'svar = kort.rank in {"Q"}',
    'svar = "hjerter" in set(farger)',
    'svar = kort.suit in {"spar": 1}.keys()',
    'svar = (kort.suit, 1) in {("spar", 1)}',
    'svar = {"spar": 1}[kort.suit]',
    'svar = {"spar dame": 13}.get(kort, 0)',
    'svar = Counter(farger)["hjerter"]',
    'svar = defaultdict(int, [("spar", 1)])[kort.suit]',
    'svar = {"a": [{"spar": 1}]}["a"][0].get(kort.suit)',
    'svar = {"spar": 0}\nsvar[kort.suit] = 5',
    'svar = Counter({"spar": 1})\nsvar[kort.suit] += kort.points',
    'svar = {"spar": 0}\nsvar.setdefault(kort.suit, 1)',
    'svar = {"spar": 0}\ndel svar[kort.suit]',
    'poeng = {"spar dame": 13}\nsvar = list(map(poeng.get, hand))',
    'poeng = {"spar": 2, "hjerter": 1}\nsvar = max(farger, key=poeng.get)',
    'finn = Counter(farger).get\nsvar = finn("spar")',
    'h = [set(hand)]\nsvar = h[0] - {"spar dame"}',
    'svar = [set(hand)]\nsvar[0] -= {"spar dame"}',
    'class A: pass\na = A()\na.kort = set(hand)\na.kort &= {"spar dame"}\nsvar = a.kort',
    'svar = set(hand)\nsvar |= {"spar dame"}',
    'svar = set(hand)\nsvar.discard("hjerter 7")',
    'svar = {"spar dame"} <= set(hand)',
    'svar = set(farger) == {"spar", "hjerter"}',
    'svar = set(farger) ^ {"spar"}',
    'svar = Counter(farger) + Counter(["spar"])',
    'svar = {"spar dame"}.issubset(hand)',
    'svar = {"spar"}.intersection(k.suit for k in hand)',
    'svar = Counter(farger)\nsvar.update(["spar"])',
    'svar = kort.suit in {"spar"} != set()',
    'mine = set(farger)\nsvar = set() < mine <= {"spar", "hjerter"}',
    'svar = Counter(farger).keys() - ["spar"]',
    'svar = farger & {"spar": 1}.keys()',
    'svar = set.union(set(farger), {"spar"})',
    'svar = list(map(dict.get, [{"spar": 1}], farger))',
    'def f(k):\n    return k.suit in {"spar"}\nsvar = [f(k) for k in hand]',
]
SOUND = [
    'svar = {"totalt": 0}\nfor k in hand:\n    svar[k.suit] = svar.get(k.suit, 0) + 1',
    'svar = kort.suit in {"ruter", "spr"}, kort in {"QS"}, kort.rank in {12}',
    'svar = {"dame": 2}.get(kort), set(farger) is {"spar"}',
    'svar = "7" in {7}, "spar" in {"S"}, ("7", 1) in {(7, 1)}, (kort, 1) in {(kort, 2), ("x", 1)}',
    'navn = {"spar": "spader"}\nsvar = navn["spar"], Counter(farger)[kort.suit]',
    'class D(dict):\n    def __missing__(self, k):\n        return self[k.word("nb")]\n'
    "svar = D(spar=1)[kort.suit]",
    "a, b = {1, 2}, {2, 3}\nsvar = a & b, a | b, a - b, a ^ b, a < b, a.union([5], iter((6,)))",
    "a = {1}\nsvar = [a]\na |= {2}\nsvar[0] |= a\nsvar[0:0] += [a]\nn = 5\nn -= n\nsvar += [n]",
    'svar = {"a": [1]}\nsvar["a"] += [2]\nsvar.update([("b", 1)], self=2)\nsvar.pop("b")',
    "svar = []\ndef s(x):\n    svar.append(x)\n    return x\n"
    "s([[1]])[s(0)] += s([2])\ns(1) in s([1])\ns(3) - s(2) < s(4) < s(0) < s(9)",
    "svar = []\nclass A:\n    @property\n    def x(self):\n"
    "        svar.append(1)\n        return 1\n"
    "    @x.setter\n    def x(self, x):\n        svar.append(x)\nn = 2\nA().x += n",
    "class A:\n    __a = [1, 2]\n    b = [n - n for n in __a[len(__a) - 2 :]]\n"
    "    def f(self, n):\n        self.__n = n\n        self.__n += n\n        return locals()\n"
    "svar = A.b, list(A().f(1))",
    "def f(d):\n    yield d[(yield)]\na, b = f({1: 2}), f({1: 3})\nnext(a), next(b)\n"
    "svar = a.send(1), b.send(1)",
    "import pickle\nd = {1: 2}\nsvar = d.get == d.get, d.get.__name__, str(d.get)[:20], "
    "isinstance(d.get, type(len)), pickle.loads(pickle.dumps(d.get))(1)",
    "class D(dict):\n    __getattr__ = dict.get\nsvar = D(a=1).a, dict.get.__name__",
    "n = 2\nsvar = 0 < n < (n := 3) <= n, 5 < n < 1 / 0, {1: 2, 3: 4}.keys() - [1]",
    "def njit(f):\n    return f.__code__.co_names\n@njit\ndef svar(a, b):\n    return a + b",
    "def f(a: list[int], b: int | None) -> dict[str, int]:\n    pass\nsvar = f.__annotations__",
    'match {"a": 1 + 2j}:\n    case {"a": 1 + 2j} if kort in hand:\n        svar = 1',
    "svar = []\nfor bad in ([], {}):\n    try:\n        {kort: 1}[bad]\n"
    "    except TypeError as e:\n        svar.append(str(e))",
]


def answer(source, is_guarded=True):
    variables, tree = {}, ast.parse(START + source)
    exec(compile(guarded(tree, variables) if is_guarded else tree, "<cell>", "exec"), variables)
    return variables["svar"]


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("source", MISSES)
def test_a_miss_stops_and_its_advice_leads_to_code_that_runs_anywhere(source, language):
    stops = 0
    while stops < 3:
        try:
            with speaking(language):
                found = answer(source)
            break
        except PlainError as error:
            text, advised = re.findall("`(.*?)`", str(error))[:2]
            source, stops = source.replace(text, advised), stops + 1
    assert 0 < stops < 3
    assert found == answer(source, is_guarded=False)


@pytest.mark.parametrize("source", SOUND)
def test_code_that_misses_nothing_gives_what_python_gives(source):
    assert repr(answer(source)) == repr(answer(source, is_guarded=False))


@pytest.mark.filterwarnings("ignore::SyntaxWarning")
def test_is_stops_only_where_it_misses():
    assert answer('svar = kort.suit is "ruter"') is False
    with pytest.raises(PlainError, match="`==`"):
        answer('svar = kort.suit is "spar"')


IN_IPYTHON = """
import json, sys
from IPython.core.interactiveshell import InteractiveShell
shell = InteractiveShell.instance()
ran = [shell.run_cell(cell) for cell in json.loads(sys.argv[1])]
print(json.dumps([type(each.error_in_exec).__name__ for each in ran]))
"""


def test_a_plain_ipython_is_guarded_from_the_line_that_imports(tmp_path, monkeypatch):
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    cells = [START + MISSES[0], SOUND[0], f"%%time\n{SOUND[0]}", "%reset -f", START, MISSES[1]]
    command = [sys.executable, "-c", IN_IPYTHON, json.dumps(cells)]
    printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert json.loads(printed.splitlines()[-1]) == ["PlainError", *["NoneType"] * 4, "PlainError"]


def test_a_function_that_takes_a_suit_or_a_rank_takes_its_name():
    assert diagrams.ranks("spar") == diagrams.ranks(Suit.SPADES)
    assert Card.of("dame", "spader") is Card.of(12, "♠") is Card("QS")
    assert (show("spar"), show("dame"), show(7)) == tuple(
        map(show, (Suit.SPADES, Rank.QUEEN, Rank.SEVEN))
    )


def test_a_rank_is_unequal_to_a_number_that_is_no_rank():
    assert [rank.code for rank in Rank if rank in range(4) or rank in range(14, 20)] == [*"23A"]
