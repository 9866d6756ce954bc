from tests.support.pages import browser, sit, visit, windows  # noqa: F401
