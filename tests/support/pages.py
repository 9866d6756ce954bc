"""Fixtures for the packages of browser tests."""

import pytest

from tests.support.browser import chromium, open_page


@pytest.fixture(scope="package")
def browser():
    # Playwright keeps an event loop running in this thread, so it must stop before other packages' tests.
    with chromium(pixels=False) as launched:
        yield launched


@pytest.fixture
def visit(browser, request):
    """Opens a path or URL as a new person. A script error on any such page fails the test."""
    faults = []

    def open_as_new_person(path, *, server=None, **options):
        url = path if path.startswith("http") else (server or request.getfixturevalue("server")).url + path
        return open_page(browser, url, faults=faults, **options)

    yield open_as_new_person
    for context in browser.contexts:
        context.close()
    assert not faults, faults


@pytest.fixture
def sit(visit):
    """Opens a running Spades table as the person given."""

    def open_table(person, table, **options):
        page = visit(f"/t/{table}", server=person.server, token=person.token, **options)
        page.locator(".sp-team.us .sp-score").wait_for()
        return page

    return open_table
