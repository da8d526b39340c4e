import pytest
from filelock import FileLock
from threadpoolctl import threadpool_limits

from tests.browser.chrome import chrome_options
from tests.site import course
from tests.visual import report

pytest_plugins = ["tests.selection", "tests.browser.fixtures"]


def pytest_setup_options():
    """The hook through which dash[testing] asks how to start the browser."""
    return chrome_options()


def pytest_configure():
    threadpool_limits(1)


def pytest_addoption(parser):
    group = parser.getgroup("visual checks")
    group.addoption("--update-baselines", action="store_true", help="accept what is drawn now")
    group.addoption("--scenes", default="*", metavar="GLOB", help="check only these scene files")


def is_worker(config):
    return hasattr(config, "workerinput")


@pytest.fixture(scope="session")
def site(tmp_path_factory, pytestconfig):
    """The folder that `python -m playground site` writes. Copy it before changing it."""
    own_folder = tmp_path_factory.getbasetemp()
    # xdist's workers have their folders side by side, and share one build above them.
    course_folder = (own_folder.parent if is_worker(pytestconfig) else own_folder) / "course"
    course_folder.mkdir(exist_ok=True)
    with FileLock(course_folder / "lock"):
        if not (course_folder / "site/index.html").exists():
            course.build(course_folder)
    return course_folder / "site"


def pytest_sessionstart(session):
    if not is_worker(session.config):
        report.clear()
