import pytest

from tests.browser.fixtures import watched
from tests.site.host import hosting


@pytest.fixture
def page(dash_br, site):
    """A first visit: the browser has no cache and no service worker."""
    with hosting(site) as host:
        yield from watched(dash_br.driver, host)
