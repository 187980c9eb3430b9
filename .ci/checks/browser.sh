# The page of `halfmove serve`, driven in Chromium and Firefox. It needs chromedriver, geckodriver
# and the Python package selenium.

"$PYTHON" .ci/checks/browser.py "$HALFMOVE"
