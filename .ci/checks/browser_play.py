"""Playing a game on the page."""

from browser_page import Check, Page, square, until
from selenium.webdriver.common.keys import Keys


def special_moves(page: Page) -> None:
    page.start_game("Two players", clock="300+5")
    page.click(square("e2"))
    page.expect_count(".target", 2)
    page.click(square("e4"))
    page.expect_move("e4")
    page.expect("#opening", "King's Pawn")
    page.type_moves("a6 e5 f5")
    page.drag("e5", "f6")
    page.expect_move("exf6")
    page.find(square("f5", ""))

    page.driver.refresh()
    page.expect_move("exf6")
    page.find("#player-top .clock.running")
    page.drag("a8", "a3")
    page.expect("#toast", "a6")
    page.type_moves("a5 fxg7 a4 Nf3 a3 Bc4 h6")

    page.run("arguments[0].focus()", page.find(square("e2")))
    page.press(Keys.DOWN + Keys.ENTER + Keys.RIGHT + Keys.RIGHT + Keys.ENTER)
    page.expect_move("O-O")
    page.find(square("f1", "white rook"))
    page.type_moves("b6")
    page.click(square("g7"))
    page.click(square("h8"))
    page.find("#promotion [value=q]:focus")
    page.press(Keys.ESCAPE)
    page.drag("g7", "h8")
    page.find("#promotion [value=q]:focus")
    page.press(3 * Keys.TAB + Keys.ENTER)
    page.expect_move("gxh8=N")
    page.type_moves("b5 Bf7#")
    page.expect("#headline", "White wins by checkmate")
    assert page.exported_game().end().board().is_checkmate()


def chess960_castling(page: Page) -> None:
    page.start_game("Two players", fen="r2k3r/pppppppp/8/8/8/8/PPPPPPPP/R2K3R w HAha")
    page.drag("d1", "g1")
    page.expect_move("O-O")
    # The king's square after castling is also a step away, and the step is what is meant.
    page.drag("d8", "c8")
    page.expect_move("Kc8")

    page.click("#new")
    assert page.value("#new-dialog [name=fen]") == ""
    page.click("#new-dialog label", "Chess960")
    page.submit()
    page.expect_count("#pieces .piece", 32)
    assert page.exported_game().headers["Variant"] == "Chess960"


def a_flag_before_moving_aborts(page: Page) -> None:
    page.start_game("1", "Black", clock="0.01+0")
    page.expect("#headline", "Game aborted")
    page.expect("#subline", "not recorded and does not count")
    assert page.server.files("games") == []


def an_unfinished_game_is_never_dropped(page: Page) -> None:
    page.start_game("Two players")
    page.type_moves("d4 d5")
    page.click("#new")
    page.expect("#unfinished", "Your game at move 2 is unfinished")
    page.submit()
    page.type_moves("c4")
    page.start_game("Resign it")
    page.server.play_in_terminal("f3 e5 g4 Qh4", "--two-players")

    page.restart()
    page.expect_all("#moves .move", ["d4", "d5"])
    page.click("#tab-games")
    until(lambda: sorted(page.texts("#list .result")), ["0-1", "1-0", "Unfinished"].__eq__, "all")


def help_is_asked_about_and_unrates(page: Page) -> None:
    page.start_game("1", "White")
    page.press("e4" + Keys.ENTER)
    page.expect_count("#moves .move", 2)
    for button in ["#hint", "#undo", "#study"]:
        page.click(button)
        page.expect("#ask-dialog", "no longer counts towards your rating")
        page.click("#ask-no")
    page.expect_all("#subline", ["This game counts towards your rating."])
    page.click("#hint")
    page.click("#ask-yes")
    page.expect("#subline", "Hint: ")
    page.click("#resign")
    page.click("#resign", "Sure?")
    page.expect("#headline", "Black wins by resignation")
    page.expect("#subline", "This game was not rated.")

    page.click("#undo")
    page.expect("#ask-dialog", "Its result stays in My games")
    page.click("#ask-no")
    page.expect("#headline", "Black wins by resignation")
    page.click("#undo")
    page.click("#ask-yes")
    page.expect_count("#moves .move", 0)
    assert sum('[Result "0-1"]' in text for text in page.server.files("games")) == 1


def no_move_is_typed_into_an_earlier_position(page: Page) -> None:
    page.start_game("Two players")
    page.type_moves("e4 e5")
    page.press(Keys.HOME + "d4" + Keys.ENTER)
    page.expect("#toast", "earlier position")
    page.expect_all("#moves .move", ["e4", "e5"])


CHECKS: list[Check] = [
    special_moves,
    chess960_castling,
    a_flag_before_moving_aborts,
    an_unfinished_game_is_never_dropped,
    help_is_asked_about_and_unrates,
    no_move_is_typed_into_an_earlier_position,
]
