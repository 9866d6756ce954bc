from tests.support.pages import browser, visit, windows  # noqa: F401
