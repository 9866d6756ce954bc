from tests.support.pages import browser, visit  # noqa: F401
