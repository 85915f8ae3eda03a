"""The search's ranking, with the site's own script and index run in Node."""

import json
import re
import subprocess
import tomllib
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import pytest

from cardgames.language import LANGUAGES
from cardgames_site.build import search
from cardgames_site.bundles import bundles
from cardgames_site.language import say
from cardgames_site.paths import SITE_PACKAGE
from tests.programs import program

HERE = Path(__file__).parent
QUESTIONS = tomllib.loads((HERE / "questions.toml").read_text("utf-8"))
HOMES = {"nb": "", "sv": "sv/"}
# A question, and the heading that must be among the first three.
ANSWERS = {
    "nb": {
        "hvor mange kort": "Regler for Hopp i havet › Del ut",
        "hvor mange kort?": "Regler for Hjerter › Del ut",
        "uavgjort": "Hopp i havet: Hva om …? › Hva om flere har like mange sett?",
        "kløveren": "Ordliste › kløver",
        "syv": "Ordliste › sjuer",
        "♠": "Ordliste › spar",
        "Hva skjer hvis jeg går tom": "Regler for Hopp i havet › Tom hånd? Trekk fem",
        "månen": "Regler for Hjerter › Tell poengene",
        "poengblokk": "Poengblokk",
        "bytte": "Ordliste › sende",
        "kortlek": "Ordliste › kortstokk",
        "hva er spardama verdt": "Regler for Hjerter › Kjenn poengkortene",
        "fiskelyke": "Varianter av Hopp i havet › Fiskelykke",
    },
    "sv": {
        "hur många kort": "Regler för Finns i sjön › Dela ut",
        "oavgjort": "Regler för Finns i sjön › Räkna fyrtalen",
        "klövern": "Ordlista › klöver",
        "♠": "Ordlista › spader",
        "saka": "Ordlista › saka",
        "skjuta månen": "Regler för Hjärter › Räkna poängen",
        "poängblocket": "Poängblock",
    },
}
# A question, and the place that must come first.
FIRST = {
    "nb": {
        "må man stikke over": "guide/hearts/what-if/#hva-om-jeg-kan-ta-stikket-må-jeg-det",
        "kan man åpne med hjerter": "guide/hearts/rules/#vent-med-å-spille-ut-poengkort",
        "hvem åpner med spar dame": "guide/hearts/rules/#vent-med-å-spille-ut-poengkort",
        "hvem begynner i hjerter": "guide/hearts/rules/#kløver-to-begynner",
        "hvem begynner i hopp i havet": "guide/go-fish/rules/#del-ut",
        "når sier man hopp i havet": "guide/go-fish/rules/#nei-hopp-i-havet",
        "får man fortsette hvis man fisker riktig kort": (
            "guide/go-fish/what-if/#hva-om-jeg-trekker-kortet-jeg-spurte-etter"
        ),
        "hjerter med 5 spillere": "adults/table-sizes/#fem-ved-bordet",
        "hvilken vei sender man kortene": "guide/hearts/rules/#send-tre-kort",
        "hvor mange kort skal man ha i hopp i havet": "guide/go-fish/rules/#del-ut",
        "hopp i havet med par": "guide/go-fish/variants/#par",
        "er det lov å gi bort spar dame før vi starter": (
            "guide/hearts/what-if/#hva-om-jeg-vil-sende-kløver-to-eller-spar-dame"
        ),
        "hjerter": "guide/hearts/rules/",
        "hva er kortlappen": "adults/#kortlappen",
    },
    "sv": {
        "måste man sticka över": "guide/hearts/what-if/#tänk-om-jag-kan-ta-sticket-måste-jag-det",
        "får man öppna med hjärter": "guide/hearts/rules/#vänta-med-att-spela-ut-poängkort",
        "vem börjar i hjärter": "guide/hearts/rules/#klöver-två-börjar",
        "vem börjar i finns i sjön": "guide/go-fish/rules/#dela-ut",
        "får jag fråga igen om jag fiskar upp rätt kort": (
            "guide/go-fish/what-if/#tänk-om-jag-drar-kortet-som-jag-frågade-efter"
        ),
        "kan man spela hjärter på två": "adults/table-sizes/#hjärter",
        "spela tills alla kort är slut variant": "guide/go-fish/variants/#spela-till-slutet",
        "kan man spela till 100": "guide/hearts/variants/#kortare-eller-längre-spel",
        "minsta antal spelare finns i sjön": "adults/table-sizes/#finns-i-sjön",
        "fiskelycka": "guide/go-fish/variants/#fiskelycka",
        "finns i sjön regler": "guide/go-fish/rules/",
        "vad är kortkörkortet": "adults/#kortkörkortet",
    },
}
# Questions that either game has an answer to.
EITHER_GAME = {
    "nb": ["hvem vinner", "hvor mange kort", "uavgjort", "hvem deler ut", "feil antall kort"],
    "sv": ["vem vinner", "hur många kort", "oavgjort", "vem delar ut", "fel antal kort"],
}

Hits = list[dict[str, Any]]
in_both_languages = pytest.mark.parametrize("language", LANGUAGES)


def ask(index: object, language: str, *questions: str, game: str = "") -> dict[str, Hits]:
    engine = bundles(SITE_PACKAGE)["search-engine.js"].decode()
    given = {"engine": engine, "index": index, "language": language, "questions": questions}
    command = [program("node"), str(HERE / "ask.mjs"), *game.split()]
    printed = subprocess.check_output(command, input=json.dumps(given), encoding="utf-8")
    return dict(zip(questions, json.loads(printed), strict=True))


def shown(hit: dict[str, Any]) -> str:
    return "".join(part["text"] for part in hit["parts"])


def place(found: dict[str, Any]) -> str:
    return found["location"].removeprefix("sv/")


@pytest.fixture
def index(site_folder: Path, language: str) -> Any:
    return json.loads((site_folder / HOMES[language] / "search/search_index.json").read_bytes())


@in_both_languages
def test_nearly_every_known_question_is_answered_by_the_first_result(
    index: Any, language: str
) -> None:
    answers = QUESTIONS[language]
    assert set().union(*answers.values()) <= set(map(place, index["docs"]))
    first = {question: place(hits[0]) for question, hits in ask(index, language, *answers).items()}
    missed = {question: got for question, got in first.items() if got not in answers[question]}
    print(f"{language}: {len(answers) - len(missed)} of {len(answers)}. Missed: {missed}")
    assert len(missed) <= len(answers) / 20


@in_both_languages
def test_a_card_players_own_words_find_the_rule_first(index: Any, language: str) -> None:
    found = ask(index, language, *FIRST[language])
    first = {question: place(hits[0]) for question, hits in found.items()}
    assert first == FIRST[language]


@in_both_languages
@pytest.mark.parametrize("game", ["go-fish", "hearts"])
def test_the_game_that_is_named_or_being_read_about_comes_first(
    game: str, index: Any, language: str
) -> None:
    name = say(f"site.section.{game}", language)
    other = "hearts" if game == "go-fish" else "go-fish"
    forms = [form for q in EITHER_GAME[language] for form in (f"{q} i {name}", f"{name}: {q}")]
    found = ask(index, language, *forms, game=other)
    found |= ask(index, language, *EITHER_GAME[language], game=game)
    assert [question for question, hits in found.items() if f"/{game}/" not in place(hits[0])] == []


@in_both_languages
def test_each_section_of_the_guide_is_short_and_has_its_questions(index, language):
    guide = [
        doc
        for doc in index["docs"]
        if re.match(r"guide/(?!glossary/#)|adults/table-sizes/#", place(doc))
    ]
    assert [place(doc) for doc in guide if len(doc["text"]) > 650 or not doc["asked"]] == []
    written = tomllib.loads((SITE_PACKAGE / f"build/search.{language}.toml").read_text("utf-8"))
    places = {f"{page}#{anchor}".rstrip("#") for page in written for anchor in written[page]}
    assert places - set(map(place, index["docs"])) == set()
    addresses = "\n".join(map(place, index["docs"]))
    assert [key for key in index["variants"] if key not in addresses] == []


@in_both_languages
def test_no_variant_comes_first_for_a_question_about_the_rules(index: Any, language: str) -> None:
    rules = [doc for doc in index["docs"] if "/rules/" in doc["location"]]
    found = ask(index, language, *(way for doc in rules for way in doc["asked"]))
    variant = re.compile(r"variants/#|-(ved|vid)-bordet|(?<!^)(?<!#)(hva|tänk)-om-")
    assert [question for question, hits in found.items() if variant.search(place(hits[0]))] == []


def test_a_section_is_shown_whole_or_not_at_all() -> None:
    filler = "<p>Vi rydder etter oss.</p>"
    html = f"""<h2 id='a'>Mat</h2><p>Ta med boller.</p>{filler * 30}<p>Men ikke nøtter.</p>
        <table><thead><tr><th>Feil</th><th>Riktig</th></tr></thead>
        <tbody><tr><td>Du roper.</td><td>Hvisk.</td></tr></tbody></table>
        <h2 id='b' data-answers="Når er det slutt? Hvem vasker?">Etterpå</h2>{filler * 100}"""
    page: Any = SimpleNamespace(url="min/", title="Min side", content=html)
    [[short], [long]] = ask(search.index([page], "nb"), "nb", "boller", "vasker").values()
    assert shown(short).splitlines() == [
        "Ta med boller.",
        *["Vi rydder etter oss."] * 30,
        "Men ikke nøtter.",
        "Feil – Riktig",
        "Du roper. – Hvisk.",
    ]
    assert (long["heading"], shown(long)) == ("Min side › Etterpå", "")


@in_both_languages
def test_endings_signs_other_names_and_slips_are_understood(index: Any, language: str) -> None:
    for question, hits in ask(index, language, *ANSWERS[language]).items():
        assert ANSWERS[language][question] in [hit["heading"] for hit in hits[:3]], question


@pytest.mark.parametrize("language", ["sv"])
def test_a_words_definition_comes_first(index: Any, language: str) -> None:
    first = ask(index, language, "saka")["saka"][0]
    assert shown(first) == "Spela en annan färg när du inte kan följa."


@in_both_languages
def test_only_prose_is_searched_and_every_page_has_its_own_title(index: Any, language: str) -> None:
    run_together = re.compile(r"\d[a-zæøåäö]{3}|[a-zæøåäö]{2}\d")
    transcript = re.compile(r"Haren (følger farge|följer färg) med")
    for doc in index["docs"]:
        assert doc["title"] not in ("", "Index")
        assert not transcript.search(doc["text"]), doc
        assert "guide/" not in doc["location"] or not run_together.search(doc["text"]), doc


def test_a_teachers_page_is_found_by_its_words_and_not_by_filler() -> None:
    html = "<p>Uten overskrift.</p><h2 id='t'>Turneringen</h2><ul><li><p>Vi er i gymsalen.</p></ul>"
    page: Any = SimpleNamespace(url="min/", title="Min side", content=html)
    found = ask(search.index([page], "nb"), "nb", "hvor er gymsalene", "overskriften", "vi er i")
    [hit] = found["hvor er gymsalene"]
    assert (hit["location"], hit["heading"]) == ("min/#t", "Min side › Turneringen")
    assert shown(hit) == "Vi er i gymsalen."
    assert [part["text"] for part in hit["parts"] if part["marked"]] == ["gymsalen"]
    assert [hit["location"] for hit in found["overskriften"]] == ["min/"]
    assert found["vi er i"] == []
