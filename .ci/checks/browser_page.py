"""A server with a record of its own, and its page. Every step waits for what it needs."""

import io
import os
import subprocess
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import chess.pgn
from selenium.common import exceptions
from selenium.webdriver.common.action_chains import ActionChains
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.actions.pointer_input import PointerInput
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.remote.webdriver import WebDriver
from selenium.webdriver.remote.webelement import WebElement

PATIENCE = float(os.environ.get("BROWSER_PATIENCE", "120"))
DESKTOP = (1280, 800)
NOT_YET = (
    exceptions.ElementClickInterceptedException,
    exceptions.ElementNotInteractableException,
    exceptions.StaleElementReferenceException,
)
VISIBLE = "[...document.querySelectorAll(arguments[0])].filter((it) => it.checkVisibility())"
WORDS = r"it.textContent.replace(/\s+/g, ' ').trim()"
Found = TypeVar("Found")


def until(look: Callable[[], Found], holds: Callable[[Found], object], what: str) -> Found:
    deadline = time.monotonic() + PATIENCE
    while True:
        try:
            if holds(found := look()):
                return found
            last = repr(found)[:1000]
        except NOT_YET as error:
            last = str(error.msg)
        assert time.monotonic() < deadline, f"expected {what}, but found {last}"
        time.sleep(0.05)


class Server:
    def __init__(self, binary: str, folder: Path) -> None:
        self.binary, self.folder = binary, folder
        self.environment = {**os.environ, "HALFMOVE_DATA": str(folder)}
        self.start()

    def start(self) -> None:
        self.process = subprocess.Popen(
            [self.binary, "serve", "--port", "0"],
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
            env=self.environment,
        )
        assert self.process.stdout
        self.url = self.process.stdout.readline().strip()
        assert self.url, "the server did not start"

    def close(self) -> None:
        self.process.terminate()
        self.process.wait(PATIENCE)

    def play_in_terminal(self, lines: str, *flags: str) -> None:
        command = [self.binary, "play", *flags]
        typed = "\n".join(lines.split()).encode()
        subprocess.run(command, input=typed, env=self.environment, capture_output=True, check=True)

    def files(self, name: str) -> list[str]:
        """The text of each PGN file in one of the record's folders."""
        return [path.read_text() for path in sorted((self.folder / name).glob("*.pgn"))]


class Page:
    def __init__(self, driver: WebDriver, server: Server) -> None:
        self.driver, self.server = driver, server
        self.resize(*DESKTOP)
        self.visit()

    def close(self) -> None:
        # The system may give a later server the same port.
        self.run("localStorage.clear(); sessionStorage.clear()")
        self.driver.get("about:blank")

    def visit(self) -> None:
        """Opens the page with the engine off, since its searches would slow every check."""
        self.driver.get(self.server.url)
        self.find("#pieces .piece")
        self.run("const box = document.getElementById('engine'); if (box.checked) box.click()")

    def restart(self) -> None:
        """A new server on the same record, and a page that remembers nothing."""
        self.close()
        self.server.close()
        self.server.start()
        self.visit()

    def resize(self, width: int, height: int) -> None:
        self.driver.browsing_context.set_viewport(
            context=self.driver.current_window_handle, viewport={"width": width, "height": height}
        )

    def run(self, script: str, *arguments: object) -> Any:
        return self.driver.execute_script(script, *arguments)

    def texts(self, selector: str) -> list[str]:
        found = self.run(f"return {VISIBLE}.map((it) => {WORDS})", selector)
        # Firefox answers null if a reload cuts the script short.
        if found is None:
            raise exceptions.StaleElementReferenceException("the page is loading")
        return list(found)

    def expect(self, selector: str, text: str) -> None:
        what = f"{text!r} in {selector}"
        until(lambda: self.texts(selector), lambda found: any(text in it for it in found), what)

    def expect_all(self, selector: str, texts: list[str]) -> None:
        until(lambda: self.texts(selector), texts.__eq__, f"{texts} as {selector}")

    def expect_count(self, selector: str, count: int) -> None:
        until(lambda: len(self.texts(selector)), count.__eq__, f"{count} of {selector}")

    def expect_move(self, text: str) -> None:
        """The current move, with its glyphs and without its number."""
        current = "#moves [aria-current] span"
        until(lambda: [it.split()[-1] for it in self.texts(current)], [text].__eq__, text)

    def expect_only_own_requests(self) -> None:
        urls = self.run("return performance.getEntriesByType('resource').map((it) => it.name)")
        assert urls and all(url.startswith(self.server.url) for url in urls), urls

    def find(self, selector: str, text: str | None = None) -> WebElement:
        """The first such element that is visible and enabled."""
        wanted = f"!it.disabled && [null, {WORDS}].includes(arguments[1])"
        script = f"return {VISIBLE}.find((it) => {wanted})"
        found: WebElement = until(
            lambda: self.run(script, selector, text), bool, f"{selector} {text or ''}"
        )
        return found

    def click(self, selector: str, text: str | None = None) -> None:
        until(lambda: self.find(selector, text).click(), lambda _: True, f"to click {selector}")

    def tap(self, selector: str) -> None:
        target = self.find(selector)
        self.run("arguments[0].scrollIntoView({block: 'nearest'})", target)
        finger = ActionBuilder(self.driver, PointerInput("touch", "finger"), duration=0)
        finger.pointer_action.move_to(target).pointer_down().pointer_up()
        finger.perform()

    def drag(self, start: str, end: str, button: int = 0) -> None:
        mouse = ActionBuilder(self.driver, duration=0)
        mouse.pointer_action.move_to(self.find(square(start))).pointer_down(button)
        mouse.pointer_action.move_to(self.find(square(end))).pointer_up(button)
        mouse.perform()

    def fill(self, selector: str, text: str) -> None:
        """As if pasted."""
        event = "new Event('input', {bubbles: true})"
        script = f"arguments[0].value = arguments[1]; arguments[0].dispatchEvent({event})"
        self.run(script, self.find(selector), text)

    def value(self, selector: str) -> str:
        return str(self.run("return arguments[0].value", self.find(selector)))

    def press(self, keys: str, holding: str | None = None) -> None:
        chain = ActionChains(self.driver)
        if holding:
            chain.key_down(holding).send_keys(keys).key_up(holding).perform()
        else:
            chain.send_keys(keys).perform()

    def type_moves(self, moves: str) -> None:
        for san in moves.split():
            self.press(san + Keys.ENTER)
            self.expect_move(san)

    def submit(self) -> None:
        self.click("dialog[open] .primary")
        self.expect_count("dialog[open]", 0)

    def start_game(self, *choices: str, clock: str = "", fen: str = "") -> None:
        self.click("#new")
        for choice in choices:
            self.click("#new-dialog label", choice)
        self.fill("[name=clock]", clock)
        if fen:
            self.fill("#new-dialog [name=fen]", fen)
        self.submit()

    def open_analysis(self) -> None:
        self.click("#tab-analyse")
        self.find("#comment")
        until(lambda: self.run("return sessionStorage['halfmove.1.study']"), bool, "a game")

    def paste(self, text: str) -> None:
        self.open_analysis()
        self.click("#import")
        self.fill("#import-dialog textarea", text)
        self.submit()

    def exported(self) -> str:
        self.click("#export")
        pgn = self.value("#export-dialog [name=pgn]")
        self.click("#export-dialog .cancel")
        return pgn

    def expect_movetext(self, text: str) -> None:
        until(lambda: " ".join(self.exported().split("\n\n")[1].split()), text.__eq__, text)

    def exported_game(self) -> chess.pgn.Game:
        """As another program reads it."""
        game = chess.pgn.read_game(io.StringIO(self.exported()))
        assert game and not game.errors
        return game


Check = Callable[[Page], None]


def square(name: str, holding: str | None = None) -> str:
    """`holding` is a piece, such as "white rook", or "" for none."""
    label = f"{name}, {holding}" if holding else name
    return f"[data-square={name}]" + ("" if holding is None else f"[aria-label='{label}']")
