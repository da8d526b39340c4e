from tests.browser.conftest import page

__all__ = ["page"]
