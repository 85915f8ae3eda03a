"""What the guide's pages promise, against the tables, the catalogues and the licences."""

import json
import re
import tomllib
from dataclasses import asdict

import pytest

from cardgames import Card, Cards, GoFish, GoFishRules, Hearts, HeartsRules, play
from cardgames.language import LANGUAGES
from cardgames.tables.house_rules import rule_inputs
from cardgames_site.language import catalogue, say
from cardgames_site.worker.linked_table import with_links
from tests.course.language.texts import ROOT, TOPICS, entries, files

PAGES = {
    language: {
        name.removesuffix(".md"): file.read_text("utf-8")
        for name, file in files("tutorial", language, "*.md").items()
    }
    for language in LANGUAGES
}
GAME_LINK = re.compile(r"(go-fish|hearts)\.ipynb(\?[^)]+)")
# Each pattern has the Norwegian words, and then the Swedish.
WORDING = {
    "print/what-if": r"med spar\. Kan vi spille ut|med spader\. Får vi spela ut",
    "print/hearts": r"(Så begynner|Sedan börjar) den som har \*\*kl.ver",
    "guide/go-fish/what-if": r"(?s)(glemte|glömde).*(så kortene|såg mina).*F.rst n.r turen kommer",
    "guide/go-fish/rules": r"(?s)(se på|titta på) korten.*en husregel",
    "guide/go-fish/variants": r"(?s)fem kort (hver|var) i st.*(for de minste: |passar de yngsta: )",
    "guide/hearts/what-if": r"bare hadde henne og hjerter|bara hade henne och hjärter",
    "guide/hearts/variants": r"ikke hvis dere har fri spar dame|inte om ni har fri spader dam",
    "guide/hearts/tips": r"(?s)(sjelden|sällan) po.ng i.*(som regel stikket|oftast sticket)",
    "guide/glossary": r"(?s)\*stikk\*.*\*bytte\*|\*skjuta månen\*",
}

in_both_languages = pytest.mark.parametrize("language", LANGUAGES)


def linked_games(text: str) -> list[GoFish | Hearts]:
    games = []
    for page, query in GAME_LINK.findall(text):
        table = with_links(play(GoFish() if page == "go-fish" else Hearts(), setup=True))
        assert table.resume(None, query)["frames"][-1]["name"] != "setup", query
        games.append(table.game)
    return games


def sections(text: str) -> dict[str, str]:
    return dict(re.findall(r"(?ms)^## (.+?)(?: \{.*?)?$(.*?)(?=^## |\Z)", text))


@in_both_languages
@pytest.mark.parametrize("variant", asdict(GoFishRules()))
def test_a_variant_has_the_tables_name_and_links_to_a_game_with_it(
    variant: str, language: str
) -> None:
    heading = say(f"table.rule.{variant}.label", language)
    [game] = linked_games(sections(PAGES[language]["guide/go-fish/variants"])[heading])
    assert game.rules == GoFishRules(**{"pairs": variant == "small_deck", variant: True})
    assert game.rules.hand_size(game.players) == (
        5 if variant in ("five_cards", "small_deck") else 7
    )
    assert f"**{heading}.**" in PAGES[language]["print/house-rules"]


@in_both_languages
def test_each_house_rule_of_hearts_links_to_a_game_with_it(language: str) -> None:
    texts = sections(PAGES[language]["guide/hearts/variants"]).values()
    assert [[game.rules for game in linked_games(text)] for text in texts] == [
        [HeartsRules(limit=25), HeartsRules(limit=100)],
        [HeartsRules(passing=HeartsRules.classic().passing), HeartsRules(passing=("none",))],
        [HeartsRules(queen_leads_freely=True)],
        [HeartsRules(queen_opens="played"), HeartsRules(queen_opens="never")],
        [HeartsRules.classic()],
    ]


@in_both_languages
@pytest.mark.parametrize("page", ["rules", "example", "tips"])
def test_the_plain_rules_link_to_the_plain_game(page: str, language: str) -> None:
    for name, rules in (("go-fish", GoFishRules()), ("hearts", HeartsRules())):
        [game] = linked_games(PAGES[language][f"guide/{name}/{page}"])
        assert game.rules == rules


@in_both_languages
def test_adults_are_led_to_writing_and_publishing_their_own(language: str) -> None:
    page = PAGES[language]["adults/index"]
    assert "(../workshop-lessons.ipynb)" in page
    assert "`pip install .`" in page  # "cardgames" on PyPI is another project
    assert re.search(r"`cardgames build \w+ --from cardgames-notebooks`", page)


@in_both_languages
def test_the_start_at_home_links_to_the_game_that_it_teaches(language: str) -> None:
    [game] = linked_games(PAGES[language]["adults/start-at-home"])
    assert (game.players, game.rules) == (2, GoFishRules(pairs=True, small_deck=True))


@in_both_languages
def test_the_checklist_has_a_box_for_each_choice_at_the_table(language: str) -> None:
    panels = PAGES[language]["print/house-rules"].split("### ")[1:]
    inputs = rule_inputs(HeartsRules(), language)
    assert [panel.count("\n- ") for panel in panels] == [
        len([*each["children"]]) if each["type"] == "choice" else 2 for each in inputs
    ]


@pytest.mark.parametrize("name", PAGES["nb"])
def test_a_page_has_the_same_parts_in_both_languages(name: str) -> None:
    """Headings, list items, rows, marks, link targets, cards and numbers, in order."""
    part = re.compile(
        r'(?m)^#+ |^- |^\||\{\.\w+|data-answers|<details|(?:qr|route)=\S+"'
        r"|\]\([^)#]*|diagrams\.\w+|\b\d\w*"
    )
    assert part.findall(PAGES["nb"][name]) == part.findall(PAGES["sv"][name])


@in_both_languages
@pytest.mark.parametrize("game", ["go-fish", "hearts"])
def test_our_own_rulings_are_listed_once_after_the_rules(game: str, language: str) -> None:
    pages = {name: text for name, text in PAGES[language].items() if f"guide/{game}/" in name}
    heading, rulings = list(sections(pages[f"guide/{game}/rules"]).items())[-1]
    assert re.search("valgt selv|valt själva", heading) and rulings.count("\n- ") > 5
    assert f"(rules.md#{heading.lower().replace(' ', '-')})" in pages[f"guide/{game}/what-if"]
    assert [name for name in pages if re.search(r"\*(Vårt|Sp\w+ regel)", pages[name])] == []


@in_both_languages
def test_the_buttons_that_adults_are_told_to_press_exist(language: str) -> None:
    labels = {text.rstrip(".") for topic in TOPICS for text in entries(topic, language).values()}
    for name in (
        "adults/index",
        "adults/month",
        "adults/class-go-fish",
        "adults/class-hearts",
        "credits",
    ):
        # Bold text names a button, unless it is a link's or it opens a line or a cell.
        text = re.sub(r"\[!\[.*|(\| |- )\*\*.*?\*\*", "", PAGES[language][name])
        named = {bold for bold in re.findall(r"\*\*(.+?)\*\*", text) if bold[0].isupper()}
        assert named and named - labels == set(), name


@in_both_languages
def test_safaris_versions_stand_only_where_tablets_are_set_up(language: str) -> None:
    assert [name for name, page in PAGES[language].items() if "15.4" in page] == ["adults/index"]
    [section] = [
        text for text in sections(PAGES[language]["adults/index"]).values() if "15.4" in text
    ]
    assert re.search(r"(?s)(Hjem-skjerm|hemskärm).*15\.4.*16\.4", section)


@in_both_languages
def test_adults_are_told_what_the_licence_is(language: str) -> None:
    name = {"nb": "kortlappen", "sv": "kortkörkortet"}[language]
    assert "../licence/" in sections(PAGES[language]["adults/index"])[name.title()]
    for page in ("adults/class-go-fish", "adults/class-hearts"):
        assert f"(index.md#{name})" in PAGES[language][page]


@in_both_languages
def test_questions_about_variants_are_folded_away(language: str) -> None:
    page = PAGES[language]["guide/go-fish/what-if"]
    unfolded = re.sub(r"(?s)<details.*?</details>", "", page)
    assert re.search(r"### .*: ", page) and not re.search(r"### .*: ", unfolded)


@in_both_languages
def test_the_order_of_passing_is_said_in_words_as_the_game_has_it(language: str) -> None:
    ways = {"rett over|mitt emot": "across", "venstre|vänster": "left", "høyre|höger": "right"}
    glance, *steps = PAGES[language]["guide/hearts/rules"].split("\n## ")
    for text in (glance, next(step for step in steps if "diagrams.passing" in step)):
        said = sorted(ways, key=lambda words: re.search(words, text).start())
        assert [ways[words] for words in said] == list(HeartsRules().passing[:3])


@in_both_languages
def test_the_go_fish_rules_say_that_the_suit_does_not_matter(language: str) -> None:
    for name in ("guide/go-fish/rules", "print/go-fish"):
        assert re.search("Fargen har ikke noe å si|Färgen spelar ingen roll", PAGES[language][name])
    assert "(../cards.md)" in PAGES[language]["guide/go-fish/rules"]


@in_both_languages
def test_the_table_sizes_are_the_games_own(language: str) -> None:
    rows = re.findall(r"\| (\d) \| (\d) \| (\d+) \|", PAGES[language]["adults/table-sizes"])
    games = [GoFish(players, seed=1) for players in range(2, 6)]
    assert rows == [(str(g.players), str(len(g.hands[0])), str(len(g.sea))) for g in games]


@in_both_languages
def test_three_or_five_share_the_deck_evenly_and_keep_every_point(language: str) -> None:
    page = PAGES[language]["adults/table-sizes"]
    rules = re.findall(r"\*\*(\D+?)\*\*\. All. får \*\*(\d+) kort\*\*, \w+ \*\*(\D+?)\*\*", page)
    assert [
        (Cards(re.sub(" (og|och) ", ", ", out)), int(each), Card(first))
        for out, each, first in rules
    ] == [(Cards("2D"), 51 // 3, Card("2C")), (Cards("2D 2C"), 50 // 5, Card("3C"))]


@in_both_languages
@pytest.mark.parametrize(("name", "words"), WORDING.items())
def test_a_page_says_what_is_easily_got_wrong(name: str, words: str, language: str) -> None:
    assert re.search(words, PAGES[language][name])


@in_both_languages
@pytest.mark.parametrize("players", [4, 5])
def test_the_score_sheet_has_room_and_passes_as_the_pad_does(players: int, language: str) -> None:
    four, five = sections(PAGES[language]["print/score-sheet"]).values()
    rows = re.findall(r"(?m)^\| (\d) \| ([^|]+) \|(.*)", four if players == 4 else five)
    rules = HeartsRules() if players == 4 else HeartsRules(passing=("left", "right", "none"))
    assert len(rows) == 8
    for number, way, boxes in rows:
        direction = rules.direction(int(number))
        assert boxes.count("|") == players
        assert way == say(f"guide.direction.{direction}", language)


@in_both_languages
@pytest.mark.parametrize(
    ("work", "licence"),
    [
        ("Adrian Kennard", "CC0"),
        ("Fluent Emoji", "MIT"),
        ("Nunito", "OFL-1.1"),
        ("Pyodide", "MPL-2.0"),
        ("Python", "PSF"),
        ("Material for MkDocs", "MIT"),
        ("Material Design Icons", "Apache-2.0"),
        ("CodeMirror", "MIT"),
        ("MiniSearch", "MIT"),
        ("Snowball", "BSD-3-Clause"),
        ("uqr", "MIT"),
    ],
)
def test_each_work_in_the_notice_is_credited(work: str, licence: str, language: str) -> None:
    assert work in (ROOT / "cardgames_site/build/licences/NOTICE.txt").read_text("utf-8")
    assert re.search(rf"{work}.*\| {licence} \|", PAGES[language]["credits"])


def test_every_package_that_ships_has_its_licence_text() -> None:
    locked = json.loads((ROOT / "package-lock.json").read_bytes())["packages"]
    # Pyodide's package has no text, so ours is kept by hand. The others only serve the build.
    unlisted = ("pyodide", "esbuild", "svgpath", "ws", "@types/emscripten", "mathjax")
    apart = {"", *(f"node_modules/{name}" for name in unlisted)}
    ships = {name for name, about in locked.items() if not about.keys() & {"dev", "optional"}}
    texts = b"".join(file.read_bytes() for file in ROOT.glob("cardgames_site/_vendor/licences/*"))
    apart |= {name for name in ships if "/@mathjax/" in name}  # its fonts, named in NOTICE.txt
    for package in ships - apart:
        licences = list((ROOT / package).glob("LICENSE*"))
        assert licences, package
        assert all(licence.read_bytes() in texts for licence in licences), package


def test_every_emoji_is_used() -> None:
    code = [file for file in ROOT.glob("cardgames*/**/*.*") if "_vendor" not in file.parts]
    sources = [file for file in code if file.suffix in (".py", ".js", ".html")]
    text = "".join(file.read_text("utf-8") for file in [*sources, ROOT / "mkdocs.yml"])
    used = re.findall(r"""(?:art:|art/|: |["'])(\w+)""", text + "".join(PAGES["nb"].values()))
    listed = tomllib.loads((ROOT / "cardgames/display/emoji.toml").read_text("utf-8"))
    assert listed.keys() - used - catalogue("site", "nb")["script"]["pictures"].keys() == set()
