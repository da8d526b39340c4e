from threadpoolctl import threadpool_limits

from tests.browser.chrome import chrome_options


def pytest_setup_options():
    """The hook through which dash[testing] asks how to start the browser."""
    return chrome_options()


def pytest_configure():
    threadpool_limits(1)
