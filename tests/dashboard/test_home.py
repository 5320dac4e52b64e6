from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect
from serving import PHONE, overflows, serious_violations

from cranium.dashboard.lab.view import SECTIONS
from cranium.dashboard.pages import PAGES


def test_bots_play_while_self_play_closes_on_the_exact_answer(visit):
    page = visit("/", color_scheme="light")
    expect(page.locator(".log li").first).to_be_visible()
    artists = page.get_by_role("row", name="Artists")
    expect(page.get_by_role("columnheader", name="100,000 games")).to_be_visible()
    won, _, exact = artists.get_by_role("cell").all_inner_texts()
    assert exact == "61.18%"
    assert float(won[:-1]) == pytest.approx(61.18, abs=0.7)
    page.get_by_role("button", name="Switch between light and dark").click()
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    assert not serious_violations(page)

    doors = [urlsplit(link.get_attribute("href")) for link in page.locator(".door a").all()]
    assert {door.path[1:] for door in doors} <= {one.path for one in PAGES}
    sections = {name for door in doors for name in parse_qs(door.query).get("section", [])}
    assert set() < sections <= set(SECTIONS)

    page.set_viewport_size(PHONE["viewport"])
    links = page.get_by_role("navigation").get_by_role("link")
    expect(links).to_have_text([one.label for one in PAGES if one.listed])
    for link in links.all():
        expect(link).to_be_in_viewport(ratio=0.99)
    assert not overflows(page)
