"""Uses the page of `halfmove serve` as a person would, in each browser.

After the binary, any arguments name the browsers or the checks to run. A step fails after 120
seconds, or after $BROWSER_PATIENCE.
"""

import sys
import tempfile
from contextlib import closing
from pathlib import Path

import browser_games
import browser_phone
import browser_play
import browser_study
from browser_drivers import BROWSERS
from browser_page import Page, Server

CHECKS = browser_play.CHECKS + browser_study.CHECKS + browser_games.CHECKS + browser_phone.CHECKS


def main(binary: str, *names: str) -> None:
    unknown = set(names) - set(BROWSERS) - {check.__name__ for check in CHECKS}
    assert not unknown, f"there is no browser or check named {unknown}"
    checks = [check for check in CHECKS if check.__name__ in names] or CHECKS
    for browser in [name for name in BROWSERS if name in names] or BROWSERS:
        with BROWSERS[browser]() as driver:
            errors: list[object] = []
            driver.script.add_javascript_error_handler(errors.append)
            for check in checks:
                with (
                    tempfile.TemporaryDirectory() as folder,
                    closing(Server(binary, Path(folder))) as server,
                    closing(Page(driver, server)) as page,
                ):
                    check(page)
                    page.expect_only_own_requests()
                assert not errors, errors
                print(f"ok: {check.__name__} in {browser}", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
