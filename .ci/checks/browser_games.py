"""The lists of games, and learning from mistakes."""

from browser_page import Check, Page, square
from selenium.webdriver.common.keys import Keys

GAMES = {
    "20260101-100000": ("0-1", "1. f3 e5 2. g4 Qh4#"),
    "20260102-100000": ("1-0", "1. e4 c5"),
    "20260103-100000": ("*", "1. d4 d5"),
    "20260104-100000": ("*", "1. c4 e5"),
}


def write_record(page: Page) -> None:
    folder = page.server.folder / "games"
    folder.mkdir()
    for name, (result, moves) in GAMES.items():
        tags = {
            "Date": f"2026.01.{name[6:8]}",
            "UTCTime": "10:00:00",
            "Result": result,
            "HalfmoveFormat": "1",
            "HalfmoveBlack": "level 2",
        }
        head = "".join(f'[{tag} "{value}"]\n' for tag, value in tags.items())
        (folder / f"{name}.pgn").write_text(f"{head}\n{moves} {result}\n")


def my_games_are_listed_reviewed_and_learnt_from(page: Page) -> None:
    write_record(page)
    played = page.server.files("games")
    page.click("#tab-games")
    page.expect_all("#list .result", ["Unfinished", "Unfinished", "Won", "Lost"])
    page.expect("#list .who", "halfmove level 2")
    page.expect("#rating-note", "from 2 games")
    page.expect_all("#rating-chart .dates span", ["2026.01.01", "2026.01.02"])
    page.fill("#finder [name=query]", "Sicilian won")
    page.expect_all("#list .date", ["2026.01.02"])
    page.click("#list button", "Review")
    page.expect("#summary", "Accuracy")
    accuracy = page.texts("#summary td")[0]
    page.click("#tab-games")
    page.expect_all("#list .accuracy", [accuracy])

    page.fill("#finder [name=query]", "lost")
    page.expect_all("#list .date", ["2026.01.01"])
    page.click("#review-all")
    page.expect("#list .accuracy", "%")
    page.click("#learn-all")
    page.expect("#headline", "Find a better move for White")
    if "f3" in page.texts("#subline")[0]:
        page.click("#learn-solution")
        page.expect("#headline", "was best")
        page.click("#learn-next")
    page.expect("#subline", "2. g4 was a blunder")
    page.drag("g2", "g4")
    page.expect("#subline", "allows mate in 1")
    page.driver.refresh()
    page.expect("#subline", "2. g4 was a blunder")
    page.click("#learn-close")

    page.fill("#finder [name=query]", "2026.01.03")
    page.expect_all("#list .date", ["2026.01.03"])
    page.click("#list button", "Resume")
    page.expect_all("#moves .move", ["d4", "d5"])
    assert page.server.files("games") == played


def a_mistake_is_tried_until_a_good_move_is_found(page: Page) -> None:
    page.paste('[FEN "4k3/8/8/3q4/4P3/8/8/R3K3 w - - 0 1"]\n\n1. Kf2 *')
    page.click("#learn")
    page.expect("#subline", "Mistake 1 of 1: 1. Kf2 was a blunder")
    page.press("Ra2" + Keys.ENTER)
    page.expect("#headline", "Ra2 is a blunder")
    page.find("#shapes .red")
    page.click("#learn-retry")
    page.find(square("a1", "white rook") + ".movable")
    page.drag("e4", "d5")
    page.expect("#headline", "exd5 is a good move")
    page.click("#learn-next", "Finish")
    page.expect("#toast", "a good move in 1 of 1")


def a_large_file_is_searched(page: Page) -> None:
    filler = f"{{{'Long. ' * 4000}}}"
    games = [f'[White "Player {number}"]\n\n1. e4 {filler} *\n\n' for number in range(300)]
    games[0] = '[White "Faulty"]\n\n1. e5 *\n\n'
    games[250] = '[White "Réti"]\n[Black "Tartakower"]\n\n1. e4 c6 2. d4 *\n\n'
    path = page.server.folder / "many.pgn"
    path.write_text("".join(games), encoding="utf-8")
    page.click("#tab-games")
    page.click("#import-file")
    page.find("[type=file]").send_keys(str(path))
    page.submit()
    page.expect("#found", "300 games")
    page.expect("#list .fault", "e5 is not legal")
    page.click("#more")
    page.expect_count("#list tbody tr", 100)
    page.fill("#finder [name=query]", "caro RÉTI")
    page.expect_all("#list .who b", ["Réti – Tartakower"])
    page.click("#list button", "Open")
    page.expect_all("#moves .move", ["e4", "c6", "d4"])


def a_file_that_changed_is_blamed_and_not_the_server(page: Page) -> None:
    path = page.server.folder / "game.pgn"
    path.write_text("1. e4 *")
    page.open_analysis()
    page.click("#import")
    page.find("[type=file]").send_keys(str(path))
    page.run("return arguments[0].files[0].text()", page.find("[type=file]"))
    # Firefox reads a file that has only been rewritten, so this one goes.
    path.unlink()
    page.click("#import-dialog .primary")
    page.expect("#import-dialog .fault", "game.pgn: it has changed or gone since you chose it")
    path.write_text("1. d4 *")
    page.find("[type=file]").send_keys(str(path))
    page.submit()
    page.expect_move("d4")


CHECKS: list[Check] = [
    my_games_are_listed_reviewed_and_learnt_from,
    a_mistake_is_tried_until_a_good_move_is_found,
    a_large_file_is_searched,
    a_file_that_changed_is_blamed_and_not_the_server,
]
