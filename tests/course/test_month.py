"""The month's weeks and the quarter of an hour at home, against the course and the licences."""

import re

import pytest

from cardgames.language import LANGUAGES
from cardgames.tasks.licence import TESTS
from cardgames.tasks.topics import TOPICS
from cardgames_site.language import say
from tests.course.test_guide_pages import PAGES, sections

pytestmark = pytest.mark.parametrize("language", LANGUAGES)

QR_CODE = re.compile(r'data-cardgames-qr="today/#(.+?)"')
LINK = re.compile(r'data-route="(.+?)"')


def weeks(language: str) -> list[str]:
    plans = "".join(PAGES[language][f"adults/class-{game}"] for game in ("go-fish", "hearts"))
    found = [text for heading, text in sections(plans).items() if re.search(r" \d: ", heading)]
    assert len(found) == 4
    return found


def route(text: str) -> list[str]:
    """Returns the steps of the one route that the text's codes and links all hold."""
    [steps] = {*QR_CODE.findall(text), *LINK.findall(text)}
    return steps.split(",")


@pytest.mark.parametrize("game", TESTS)
def test_every_lesson_that_a_licence_needs_is_assigned_before_it(game: str, language: str) -> None:
    month = [step for week in weeks(language) for step in route(week)]
    needed = {name for name, topic in TOPICS.items() if set(topic.dealers) & set(TESTS[game])}
    assert needed
    assert needed <= set(month[: month.index(f"licence/{game}")])


def test_the_page_for_today_has_the_plans_weeks(language: str) -> None:
    buttons = LINK.findall(PAGES[language]["adults/today"])
    assert [text.split(",") for text in buttons] == [route(week) for week in weeks(language)]


def test_the_adults_pages_are_short(language: str) -> None:
    pages = [text for name, text in PAGES[language].items() if name.startswith("adults/")]
    assert len(re.sub(r"<.*?>|\{.*?\}|\|", "", " ".join(pages)).split()) <= 1800


def test_the_month_is_the_whole_course_in_order(language: str) -> None:
    month = [step for week in weeks(language) for step in route(week)]
    assert [step for step in month if step in TOPICS] == list(TOPICS)


def test_a_week_names_the_lessons_that_its_code_holds(language: str) -> None:
    for week in weeks(language):
        numbers = [int(step[:2]) for step in route(week) if step in TOPICS]
        [named] = re.findall(r"lek[st][ij]on (\d+) \w+ (\d+)", week)
        assert list(map(int, named)) == [numbers[0], numbers[-1]]


def test_a_week_fills_45_minutes_with_the_projector_tablets_and_real_cards(language: str) -> None:
    for week in weeks(language):
        spans = re.findall(r"\| (\d+)–(\d+) \|", week)
        assert [start for start, _ in spans] + ["45"] == ["0"] + [end for _, end in spans]
        assert re.search(r"(?s)\*\*Tavla.*\*\*(Nettbrett|Surfplatta).*\*\*\w+ kort\.", week)


def test_each_week_has_half_a_sheet_of_homework_on_what_has_been_taught(language: str) -> None:
    halves = [
        (name, half)
        for name in ("print/homework-go-fish", "print/homework-hearts")
        for half in PAGES[language][name].split('<div class="panel" markdown>')[1:]
    ]
    taught: set[str] = set()
    for week, (name, half) in zip(weeks(language), halves, strict=True):
        taught |= set(route(week))
        assert f"(../{name}.md)" in week and "data-cardgames-address" in half
        assert f"**{say('links.today.send', language)}**" in half
        lessons = {step.removeprefix("practice?topic=") for step in route(half)} & TOPICS.keys()
        assert lessons <= taught


def test_the_plan_says_where_the_camera_does_not_work(language: str) -> None:
    assert re.search(r"`https`.*`--host 0\.0\.0\.0`", PAGES[language]["adults/month"])


def test_the_start_at_home_is_a_route_of_15_minutes_that_comes_back(language: str) -> None:
    page = PAGES[language]["adults/start-at-home"]
    assert route(page) == ["01-suits", "02-same-rank", "04-ask-or-fish", "adults/start-at-home"]
    assert sum(map(int, re.findall(r"\*(\d+) minut", page))) == 15
