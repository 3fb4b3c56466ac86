import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from outside import program
from report.browser import Browser


@pytest.fixture(scope="session")
def chromium(tmp_path_factory):
    browser = Browser(program("chromium", "chromium-browser"), tmp_path_factory.mktemp("profile"))
    yield browser
    browser.close()


@pytest.fixture
def browser(chromium):
    """Fails a test whose page raised an error, or asked for anything outside itself."""
    yield chromium
    assert chromium.complaints() == []
    urls = {each["request"]["url"] for each in chromium.heard("Network.requestWillBeSent")}
    assert len({url for url in urls if not url.startswith("data:")}) == 1


@pytest.fixture(scope="session")
def served(tmp_path_factory):
    """The URL at which a page is served, on the loopback address."""
    root = tmp_path_factory.getbasetemp()
    handler = partial(SimpleHTTPRequestHandler, directory=root)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield (
            lambda page: (
                f"http://127.0.0.1:{server.server_port}/{page.relative_to(root).as_posix()}"
            )
        )
        server.shutdown()


@pytest.fixture(params=["file-1200", "file-320", "served-1200", "served-320"])
def visit(request, browser, served):
    """Opens a page: from a file and from a server, on a desktop and on a narrow phone."""
    source, width = request.param.split("-")
    browser.resize(int(width), 700)
    yield lambda page, fragment="": browser.open(
        served(page) if source == "served" else page, fragment
    )
    browser.resize(1200, 800)
