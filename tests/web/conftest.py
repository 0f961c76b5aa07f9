from tests.browser import browser, phones, served  # noqa: F401
