"""A real JupyterLab and a real Chromium, shared by all browser tests."""

import pytest

from .lab import Lab, chromium, jupyter_lab


@pytest.fixture(scope="session")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def page(browser):
    """A blank page, 900 pixels wide, for tests that bring their own server."""
    with browser.new_context(viewport={"width": 900, "height": 1300}) as context:
        yield context.new_page()


@pytest.fixture(scope="session")
def lab(browser, tmp_path_factory):
    """One notebook with one kernel. `lab.show(code)` replaces what it displays."""
    with jupyter_lab(tmp_path_factory.mktemp("lab")) as url:
        yield Lab(browser, url)
