"""The analysis board, and the review on it."""

from browser_page import Check, Page, square, until
from selenium.webdriver.common.keys import Keys

HOSTILE = "<img src=x onerror=document.title='owned'><b id=owned>x</b>"
RIGHT_BUTTON = 2
SCORED = """1. e4 {[%eval 0.2]} f6? {[%eval 1.5]} 2. d4 {[%eval 1.5]} g5?? {[%eval #1]}
3. Qh5# 1-0"""


def variations_comments_and_undo(page: Page) -> None:
    page.open_analysis()
    page.type_moves("e4 e5")
    page.press(Keys.LEFT)
    page.type_moves("c5 Nf3")
    page.press(Keys.LEFT)
    page.type_moves("c3")
    page.click("#promote")
    page.expect_movetext("1. e4 e5 (1... c5 2. c3 (2. Nf3)) *")
    page.click("#main-line")
    page.expect_movetext("1. e4 c5 (1... e5) 2. c3 (2. Nf3) *")
    page.click("#delete")
    page.expect_movetext("1. e4 c5 (1... e5) 2. Nf3 *")
    page.press("z", holding=Keys.CONTROL)
    page.expect_move("c3")
    page.click("#redo-edit")
    page.expect_move("c5")

    page.drag("g1", "f3", RIGHT_BUTTON)
    page.expect_count("#shapes path.green", 1)
    page.click("#pen")
    page.click("#pens label", "Red")
    page.click(square("d4"))
    page.expect_count("#shapes circle.red", 1)
    page.click("#comment")
    page.fill("#notes-dialog [name=after]", "Sharp} [%eval 9]")
    for symbol in ["?", "!", "∞"]:
        page.click("#glyphs label", symbol)
    page.submit()
    done = "1. e4 c5 $1 $13 {Sharp) [ %eval 9]} {[%csl Rd4] [%cal Gg1f3]} (1... e5) 2. Nf3 *"
    page.expect_movetext(done)

    page.restart()
    page.open_analysis()
    page.expect_movetext(done)
    page.click("#afresh")
    page.expect_count("#moves .move", 0)
    page.type_moves("d4")
    page.click("#tab-games")
    page.click("#finder label", "Analyses")
    page.expect("#found", "2 analyses")
    page.fill("#finder [name=query]", "sicilian")
    page.expect("#found", "1 of 2 analyses")
    page.click("#list button", "Open")
    page.expect_movetext(done)


def work_changed_elsewhere_is_not_overwritten(page: Page) -> None:
    page.paste("1. e4 *")
    page.expect("#saved", "Saved")
    [path] = (page.server.folder / "analyses").iterdir()
    path.write_text("1. e4 {By hand} *")
    page.type_moves("e5")
    page.expect("#toast", "saved as a copy")
    assert path.read_text() == "1. e4 {By hand} *"

    page.click("#tab-games")
    page.click("#finder label", "Analyses")
    page.expect("#found", "2 analyses")
    page.click("#list button", "Delete")
    page.click("#ask-yes")
    page.expect("#found", "1 analysis")
    assert len(page.server.files("analyses")) == 1


def a_position_is_set_up_by_hand(page: Page) -> None:
    page.open_analysis()
    page.click("#set-up")
    page.click("#setup-clear")
    page.click("#setup .primary")
    page.expect("#setup-fault", "king")
    for piece, name in [("white king", "e1"), ("white rook", "h2"), ("black king", "e8")]:
        page.click(f"#palette [title='{piece}']")
        page.click(square(name))
        page.find(square(name, piece))
    page.click("#tool-move")
    page.drag("h2", "h1")
    page.click("#rights label", "White O-O")
    assert page.value("#setup [name=fen]") == "4k3/8/8/8/8/8/8/4K2R w K - 0 1"
    page.click("#setup .primary")
    page.find("#comment")
    page.type_moves("O-O")

    page.click("#set-up")
    page.click("#setup-play")
    page.click("#new-dialog label", "Two players")
    page.submit()
    page.expect("#headline", "Black to move")
    page.find(square("f1", "white rook"))


def notes_read_as_written(page: Page) -> None:
    page.paste(
        "1. e4 $16 $37 $76 {[%cal Ge2e4,Bd2d4] [%csl Yd5]} e5 ({Better is} 1... c5 {and now} 2. Nf3)"
    )
    page.expect_all("#moves .notes div", ["Better is 1… c5 and now 2. Nf3"])
    page.expect_all("#moves > .move", ["e4 ± ↑", "e5"])
    page.expect_all("#moves .notes p", ["White has a well placed king."])
    page.press(Keys.LEFT)
    page.expect_count("#shapes :is(path.green, path.blue, circle.yellow)", 3)
    meanings = page.run(
        "return import('./glyphs.js').then((it) => [22, 105, 139, 146].map(it.meaningOf))"
    )
    assert meanings == [
        "White is in zugzwang",
        "Black has well coordinated pieces",
        "Black is in severe time trouble",
        "Novelty",
    ]

    tags = "".join(f'[{name} "{HOSTILE}"]\n' for name in ["Event", "White", "BlackElo"])
    page.paste(f"{tags}\n1. e4 {{{HOSTILE}}} (1. d4 {{{HOSTILE}}}) *")
    for place in ["#tags summary", "#player-bottom .name", "#player-top .note", "#moves .notes p"]:
        page.expect(place, HOSTILE)
    assert page.exported_game().headers["White"] == HOSTILE
    page.click("#tab-games")
    page.click("#finder label", "Analyses")
    page.expect("#list .who", HOSTILE)
    assert not page.run("return document.querySelector('#owned, main img')")
    assert page.driver.title == "halfmove"


def deep_variations_open(page: Page) -> None:
    shuffle = ["Nf3", "Nf6", "Ng1", "Ng8"]
    levels = [f"{'a6' if ply % 2 else 'a3'} ({shuffle[ply % 4]} " for ply in range(1400)]
    page.paste("".join(levels) + 1400 * ")" + " *")
    page.expect_count("#moves .move", 2800)


def a_review_outlives_reloads_and_exports(page: Page) -> None:
    page.paste("1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 (3... g6) (3... Qe7) (3... Qf6) *")
    page.run("document.getElementById('review').click(); location.reload()")
    page.expect("#summary", "Accuracy")
    page.expect("#moves", "allows mate in 1")
    page.find("#graph i.blunder")
    game = page.exported_game()
    assert all(node.eval() for node in game.mainline())
    fork = game.end().parent
    assert fork and any(tried.variations for tried in fork.variations[1:]), "no better line"

    table = page.texts("#summary")
    page.paste(page.exported())
    page.expect_all("#summary", table)
    page.type_moves("a3")
    page.expect("#summary", "Not every move has a score")


def a_failed_search_leaves_no_score(page: Page) -> None:
    page.paste("1. f3 e5 2. g4 *")
    page.click("#engine")
    page.expect("#score", "#-1")
    page.expect("#lines button", "Qh4#")
    page.server.close()
    page.click("#back")
    page.expect("#depth", "the search failed")
    page.expect_all("#score", ["–"])


def keys_reach_the_graph_and_the_mistakes(page: Page) -> None:
    page.paste(SCORED)
    page.press(Keys.HOME)
    for key, move in [(Keys.RIGHT, "f6?"), (Keys.RIGHT, "g5??"), (Keys.LEFT, "f6?")]:
        page.press(key, holding=Keys.SHIFT)
        page.expect_move(move)

    def tab() -> str:
        page.press(Keys.TAB, holding=Keys.SHIFT)
        return str(page.run("return document.activeElement.id"))

    until(tab, "graph".__eq__, "the focus on the graph")
    page.press(Keys.RIGHT)
    page.find("#graph[aria-valuenow='3']")


CHECKS: list[Check] = [
    variations_comments_and_undo,
    work_changed_elsewhere_is_not_overwritten,
    a_position_is_set_up_by_hand,
    notes_read_as_written,
    deep_variations_open,
    a_review_outlives_reloads_and_exports,
    a_failed_search_leaves_no_score,
    keys_reach_the_graph_and_the_mistakes,
]
