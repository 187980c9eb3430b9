"""Fingers, small screens and themes."""

from browser_games import write_record
from browser_page import Check, Page, square
from browser_study import SCORED
from selenium.webdriver.common.keys import Keys

UPRIGHT, SIDEWAYS = (390, 720), (720, 390)
SMALL_TARGETS = """
const kinds = "button, a, summary, textarea, input, #graph";
const targets = [...document.querySelectorAll(kinds)]
    .map((it) => (it.matches("[type=radio], [type=checkbox]") ? it.closest("label") : it));
const size = (it) => Math.min(it.offsetWidth, it.offsetHeight);
return targets.filter((it) => it.checkVisibility() && size(it) < 44).map((it) => it.outerHTML);
"""
IS_IN_VIEW = """
const { left, top, right, bottom } = arguments[0].getBoundingClientRect();
return left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight;
"""


def playing_by_touch(page: Page) -> None:
    page.resize(*UPRIGHT)
    page.start_game("halfmove", "1", "Black", fen="7k/8/8/8/8/K7/6pp/8 w - - 0 1")
    page.expect("#headline", "Your move")
    page.tap(square("g2"))
    page.tap(square("g4"))
    page.expect("#toast", "g2g4 is illegal")
    page.tap("#resign")
    page.expect_all("#resign", ["Sure?"])
    page.tap(square("g2"))
    page.tap(square("g1"))
    page.tap("#promotion [value=r]")
    page.expect_count("#moves .move", 3)
    page.find(square("g1", "black rook"))
    page.tap("#resign")
    page.expect_all("#resign", ["Sure?"])
    page.expect("#headline", "Your move")
    page.tap("#undo")
    page.expect_count("#moves .move", 1)
    page.expect_all("#resign", ["Resign"])


def expect_fit(page: Page, *in_view: str) -> None:
    """On a phone held either way, these are on the screen together and all is large enough."""
    for width, height in [SIDEWAYS, UPRIGHT]:
        page.resize(width, height)
        page.run("scrollTo(0, 0)")
        assert page.run(SMALL_TARGETS) == [], page.run(SMALL_TARGETS)
        assert page.run("return document.documentElement.scrollWidth") <= width
        for selector in in_view:
            assert page.run(IS_IN_VIEW, page.find(selector)), f"{selector} at {width}x{height}"


def every_screen_fits_a_phone(page: Page) -> None:
    write_record(page)
    expect_fit(page, "#board", "#headline", "#flip")
    page.paste(SCORED.replace("2. d4", "(1... e5) 2. d4"))
    page.click("#pen")
    expect_fit(page, "#board", "#graph", "#back", "#last-mistake")
    for tab, button in [("analyse", "#comment"), ("analyse", "#import"), ("play", "#new")]:
        page.click(f"#tab-{tab}")
        page.click(button)
        expect_fit(page)
        page.press(Keys.ESCAPE)
    page.click("#tab-analyse")
    page.click("#flip")
    page.click("#learn")
    page.expect("#headline", "Find a better move for Black")
    expect_fit(page, "#board", "#subline")
    page.click("#learn-close")
    page.click("#set-up")
    page.find("#palette")
    expect_fit(page, "#board", "#palette")
    page.click("#tab-games")
    page.expect_count("#list tbody tr", 4)
    expect_fit(page)


def the_other_theme_outlasts_a_reload(page: Page) -> None:
    colours = "const it = getComputedStyle(document.body); return [it.color, it.backgroundColor]"
    first = page.run(colours)
    page.click("#theme")
    other = page.run(colours)
    assert other[0] != first[0] and other[1] != first[1], (first, other)
    page.visit()
    assert page.run(colours) == other


CHECKS: list[Check] = [
    playing_by_touch,
    every_screen_fits_a_phone,
    the_other_theme_outlasts_a_reload,
]
