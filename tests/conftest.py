import os

import pytest
from support import ROOT, needs

PYODIDE = ROOT / ".tools/node_modules/pyodide"


@pytest.fixture(scope="session")
def pyodide():
    if not PYODIDE.is_dir():
        assert not os.environ.get("CROUPIER_TEST_EVERYTHING"), "Pyodide is not installed"
        pytest.skip("Pyodide is not installed: run make pyodide")
    return PYODIDE


@pytest.fixture(scope="session")
def common(tmp_path_factory):
    """One folder for all the workers of a run."""
    base = tmp_path_factory.getbasetemp()
    return base.parent if os.environ.get("PYTEST_XDIST_WORKER") else base


@pytest.fixture(scope="session", autouse=True)
def _own_cache(common):
    """The user's cache is neither read nor written."""
    os.environ["CROUPIER_CACHE"] = str(common / "cache")
    os.environ["PIP_COMPILE"] = "0"  # Bundles install libraries of which a test imports little.


@pytest.fixture
def page():
    """A page in Chromium. The test fails if the page asks for anything but itself."""
    from playwright.sync_api import sync_playwright

    chromium = needs("chromium")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        page = browser.new_page(viewport={"width": 1200, "height": 900})
        requests = []
        page.on("request", lambda request: requests.append(request.url))
        yield page
        browser.close()
    assert all(url.startswith(("file:", "data:")) for url in requests)


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    """An idle worker takes the last tests of another. Those of the site would start a browser again."""
    items.sort(key=lambda item: item.path.parent.name != "web")
