"""Fixtures for the packages of browser tests."""

from collections import defaultdict
from unittest.mock import Mock

import pytest

from tests.support.browser import DESKTOP, Window, chromium

# What a test may do to a window that outlasts a change of page.
LASTING_ON_PAGE = ("add_init_script", "close", "on", "route", "route_web_socket")
LASTING_ON_CONTEXT = (
    *LASTING_ON_PAGE,
    "grant_permissions",
    "new_cdp_session",
    "new_page",
    "set_offline",
)


class Windows:
    """Lends windows to tests. One that has been used before opens a page for a third of the work."""

    def __init__(self, browser):
        self._browser, self._spare, self._lent = browser, defaultdict(list), []
        self.faults = []

    def lend(self, *kind):
        window, spies = self._spare[kind].pop() if self._spare[kind] else self._new(kind)
        self._lent.append((kind, window, spies))
        return window

    def take_back(self):
        while self._lent:
            kind, window, spies = self._lent.pop()
            *_, service_workers = kind
            if service_workers == "allow" or any(spy.called for spy in spies):
                window.context.close()
            else:
                window.page.goto("about:blank")
                self._spare[kind].append((window, spies))

    def _new(self, kind):
        window = Window(self._browser, *kind, self.faults.append)
        page = window.page
        watched = {page: LASTING_ON_PAGE, page.context: LASTING_ON_CONTEXT, page.clock: ("install",)}
        spies = []
        for owner, names in watched.items():
            for name in names:
                spies.append(Mock(wraps=getattr(owner, name)))
                setattr(owner, name, spies[-1])
        return window, spies


@pytest.fixture(scope="package")
def browser():
    # Playwright keeps an event loop running in this thread, so it must stop before other packages' tests.
    with chromium(watched=False) as launched:
        yield launched


@pytest.fixture(scope="package")
def windows(browser):
    return Windows(browser)


@pytest.fixture
def visit(windows, request):
    """Opens a path or URL as a new person. A script error on any such page fails the test."""

    def open_as_new_person(
        path, *, server=None, size=DESKTOP, language="en", service_workers="block", **options
    ):
        url = path if path.startswith("http") else (server or request.getfixturevalue("server")).url + path
        return windows.lend(size != DESKTOP, language, service_workers).open(url, size, **options)

    windows.faults.clear()
    yield open_as_new_person
    windows.take_back()
    assert not windows.faults, windows.faults


@pytest.fixture
def sit(visit):
    """Opens a running Spades table as the person given."""

    def open_table(person, table, **options):
        page = visit(f"/t/{table}", server=person.server, token=person.token, **options)
        page.locator(".sp-team.us .sp-score").wait_for()
        return page

    return open_table
