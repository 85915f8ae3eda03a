"""The weights of the Hearts network are fetched when it first plays, also with no network."""

from playwright.sync_api import expect

from cardgames import Hearts, clever_bot, hint
from cardgames.language import say
from tests.cardgames_site.web.coding import cell, run
from tests.cardgames_site.web.driving import Line, served, tap
from tests.cardgames_site.web.playing import sentence, sit_down
from tests.cardgames_site.web.test_offline import visit_until_kept


def test_a_table_fetches_them_at_the_first_hint_and_tries_again_after_a_failure(
    new_device, site_folder, problems
):
    with served(site_folder, line := Line()) as site:
        page = sit_down(new_device(), site, game := Hearts(seed=1))
        tap(page, f"card:{game.hands[0][0]}"), tap(page, f"card:{game.hands[0][0]}")
        line.is_cut = True
        tap(page, "hint")
        assert say("coach.wrong.no_network") in sentence(page)
        line.is_cut = False
        tap(page, "hint")
        assert hint(game.view(0)).reason in sentence(page)
        problems.clear()  # the fetch that failed


def test_a_live_cell_plays_by_them_from_the_offline_copy(new_device, site_folder):
    with served(site_folder, line := Line()) as site:
        page = visit_until_kept(new_device(service_workers="allow"), f"{site}credits/")
        line.is_cut = True
        page.goto(f"{site}workshop-bots/")
        run(cell(page), "from cardgames import *\nprint(clever_bot(Hearts(seed=1).view(0)).code)")
        expect(cell(page).locator(".site-output")).to_have_text(
            clever_bot(Hearts(seed=1).view(0)).code
        )
