"""`paretok lab` and `paretok app`, started as a user starts them."""

import io
import json
import os
import re
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from http.client import HTTPConnection
from typing import NamedTuple
from urllib.parse import urlsplit

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect

import paretok_widgets as pk
from paretok_widgets.cli.serving import UPLOAD_MB

from .lab import PATIENCE, download, free_port, press, serving, upload

# Set PARETOK_COMMAND to test an installed wheel's `paretok`.
COMMAND = os.environ.get("PARETOK_COMMAND", "").split() or [sys.executable, "-m", "paretok_widgets"]
SECRET = "not for visitors"
DATA = "my \"blobs'.csv"


class Server(NamedTuple):
    address: str
    port: int
    folder: object
    process: subprocess.Popen

    def get(self, path, token=False):
        """Request `path` exactly as written, following redirects. Return the status and text."""
        headers = {"Authorization": f"token {self.address.split('token=')[1]}"} if token else {}
        connection = HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)
        connection.request("GET", path, headers=headers)
        reply = connection.getresponse()
        text = reply.read().decode(errors="replace")
        connection.close()
        if reply.status == 302 and "/login" not in reply.headers["Location"]:
            return self.get(reply.headers["Location"], token)
        return reply.status, text


@contextmanager
def launched(folder, *arguments):
    """Start in `folder`, for a user whose Jupyter settings would turn the token off."""
    homes = ["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"]
    env = os.environ | {name: str(folder) for name in homes}
    env["PATH"] = os.defpath  # and who has not activated the environment
    lax = {
        "IdentityProvider": {"token": ""},
        "ServerApp": {"token": ""},
        "VoilaConfiguration": {"file_allowlist": [".*"], "file_denylist": []},
        "LabApp": {"news_url": None, "extension_manager": "readonly"},
    }
    for name in ("voila.json", "jupyter_server_config.json"):
        (folder / name).write_text(json.dumps(lax))
    port = free_port()
    command = [*COMMAND, *arguments, "--no-browser", f"--port={port}"]
    options = {"cwd": folder, "env": env, "stdout": subprocess.PIPE, "text": True}
    with (
        (folder / "errors.log").open("w") as errors,
        serving(command, port, stderr=errors, **options) as process,
    ):
        line = next(line for line in process.stdout if line.startswith("Open "))
        yield Server(line.split()[1], port, folder, process)


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    folder = tmp_path_factory.mktemp("app")
    pd.DataFrame(pk.datasets.blobs(90)[0], columns=["x", "y"]).to_csv(folder / DATA, index=False)
    for name in ("secret.txt", "secret.png"):
        (folder / name).write_text(SECRET)
    with launched(folder, "app", DATA) as server:
        yield server


@pytest.fixture(scope="module")
def lessons(tmp_path_factory):
    with launched(tmp_path_factory.mktemp("student"), "lab") as server:
        yield server


@pytest.fixture
def explorer(app, page):
    page.set_default_timeout(PATIENCE * 1000)
    page.goto(app.address)
    expect(page.locator(".pk-verdict")).to_contain_text("3 separated clusters")
    yield page.locator(".pk")
    page.goto("about:blank")  # which stops its kernel


def test_lab_opens_the_first_lesson_and_it_runs(lessons, page):
    page.set_default_timeout(PATIENCE * 1000)
    page.goto(lessons.address)
    expect(page.get_by_role("heading", name="1. Start here")).to_be_visible()
    expect(page.locator(".jp-OutputArea img").first).to_be_attached()  # before anything has run
    expect(page.locator(".jp-Notebook-ExecutionIndicator")).to_have_attribute("data-status", "idle")
    page.get_by_role("menuitem", name="Run", exact=True).click()
    page.get_by_text("Run All Cells", exact=True).click()
    expect(page.locator(".pk-verdict")).to_contain_text("178 rows")
    assert (lessons.folder / "paretok-lessons" / "6-exercises.ipynb").exists()
    assert "Jupyter news" not in page.content() and "Binder" not in page.inner_text(".jp-Notebook")
    [complaint] = (lessons.folder / "errors.log").read_text().splitlines()
    assert "Ignoring deprecated ServerApp.token" in complaint  # of this user's own settings


def test_lab_s_terminal_is_in_the_lessons_and_finds_the_command(lessons, page):
    page.set_default_timeout(PATIENCE * 1000)
    page.goto(lessons.address)
    expect(page.get_by_role("heading", name="1. Start here")).to_be_visible()
    page.get_by_role("menuitem", name="File", exact=True).click()
    for item in ("New", "Terminal"):
        page.locator(".lm-Menu").get_by_text(item, exact=True).click()
    page.locator(".xterm-screen").click()
    page.keyboard.type("command -v paretok > found.tmp; mv found.tmp found.txt\n")
    found, deadline = lessons.folder / "paretok-lessons/found.txt", time.monotonic() + PATIENCE
    while not found.exists():
        assert time.monotonic() < deadline, "the terminal is in another folder"
        page.wait_for_timeout(100)
    assert found.read_text().endswith("/paretok\n")


def test_lab_needs_the_token_and_serves_only_its_folder(lessons):
    assert lessons.get("/api/contents")[0] == 403
    status, listing = lessons.get("/api/contents", token=True)
    assert status == 200 and "6-exercises" in listing and "voila.json" not in listing


@pytest.mark.parametrize("name", ["app", "lessons"])
def test_it_listens_on_one_loopback_address_only(name, request):
    port = request.getfixturevalue(name).port
    with socket.socket() as other:  # fails if the server had taken the port on all addresses
        other.bind(("127.0.0.2", port))


def test_the_app_opens_its_file_and_labels_an_upload(explorer):
    expect(explorer).to_contain_text(f"up to {UPLOAD_MB} MB")
    expect(explorer.locator(".pk-card")).to_have_count(3)
    assert explorer.evaluate("e => e.offsetHeight <= e.parentElement.offsetHeight"), "it is cut off"
    frame = pd.DataFrame(pk.datasets.blobs(120, k=4, spread=0.5)[0], columns=["a", "b"])
    upload(explorer, "four.csv", frame.to_csv(index=False).encode())
    expect(explorer.locator(".pk-verdict")).to_contain_text("4 separated clusters")
    press(explorer, "Download")
    labelled = pd.read_csv(io.BytesIO(download(explorer, "Labelled table")))
    assert labelled["cluster"].value_counts().tolist() == [30] * 4


def test_the_app_takes_a_file_just_under_its_limit_and_refuses_one_over(explorer, tmp_path):
    def send(rows):
        np.save(tmp_path / "large.npy", pk.datasets.blobs(rows)[0][:, [0, 1] * 50])
        with explorer.page.expect_file_chooser() as chooser:
            press(explorer, "Upload")
        chooser.value.set_files(tmp_path / "large.npy")

    at_limit = UPLOAD_MB * 1_000_000 // 800  # rows of 100 doubles; the header makes it too large
    send(at_limit)
    expect(explorer.get_by_role("alert")).to_contain_text(f"over the limit of {UPLOAD_MB} MB")
    send(at_limit - 1)
    expect(explorer.locator(".pk-verdict")).to_contain_text(f"{at_limit - 1:,} rows")


def test_the_app_shows_nothing_without_the_token(app, explorer, browser):
    kernel = kernel_of(explorer.page)
    assert app.get(f"/api/kernels/{kernel}", token=True)[0] == 200
    for path in ("/", "/?token=wrong", f"/api/kernels/{kernel}"):
        assert app.get(path)[0] in (302, 403), path  # 302 leads to the login form
    with browser.new_context() as stranger:
        page = stranger.new_page()
        page.goto(f"http://127.0.0.1:{app.port}/")
        assert "/login" in page.url
        assert page.evaluate(_SEND, [kernel, "pass"]) == "refused"


@pytest.mark.parametrize("token", [False, True])
def test_the_app_serves_no_file(app, token):
    paths = ["/api/contents", "/voila/api/contents", "/voila/tree", "/api/kernels"]
    for prefix in ("", "/files", "/voila/files", "/voila/render", "/voila/static"):
        paths += [f"{prefix}/{name}" for name in ("paretok.ipynb", "secret.txt", "secret.png")]
        paths += [
            f"{prefix}/{app.folder}/secret.png",
            f"{prefix}{'/..' * 12}{app.folder}/secret.png",
        ]
    for path in paths:
        status, text = app.get(path, token)
        assert status != 200 and SECRET not in text, path


def test_a_visitor_cannot_run_code(app, explorer):
    proof = app.folder / "ran.txt"
    code = f"open({str(proof)!r}, 'w').close()"
    assert explorer.page.evaluate(_SEND, [kernel_of(explorer.page), code]) == "kernel_info_reply"
    assert not proof.exists()


def test_leaving_the_page_stops_its_kernel(app, explorer):
    kernel, deadline = kernel_of(explorer.page), time.monotonic() + PATIENCE
    explorer.page.goto("about:blank")
    while app.get(f"/api/kernels/{kernel}", token=True)[0] != 404:
        assert time.monotonic() < deadline, "the kernel lives on"
        explorer.page.wait_for_timeout(100)


def test_the_app_asks_no_other_host_and_says_when_its_server_stops(app, page):
    """This stops the module's server, so it stays the last test."""
    asked = []
    page.set_default_timeout(PATIENCE * 1000)
    page.on("request", lambda request: asked.append(request.url))
    page.on("websocket", lambda socket: asked.append(socket.url))
    page.route(lambda url: urlsplit(url).hostname != "127.0.0.1", lambda route: route.abort())
    for address in (f"http://127.0.0.1:{app.port}/", app.address.replace("?", "x.y?"), app.address):
        page.goto(address)  # the login form, an error page and the app
    expect(page.locator(".pk-verdict")).to_contain_text("3 separated clusters")
    expect(page.locator(".pk-file")).to_have_text(DATA)
    assert {urlsplit(url).netloc for url in asked} - {""} == {f"127.0.0.1:{app.port}"}

    expect(page.get_by_role("alertdialog")).to_be_hidden()
    app.process.terminate()
    expect(page.get_by_role("alertdialog")).to_contain_text("The server has stopped")
    assert page.get_by_role("alertdialog").evaluate("notice => notice.matches(':modal')")


def kernel_of(page):
    return re.search(r'"kernelId": ?"([\w-]+)"', page.content())[1]


# Asks to run code and then for the kernel's description. Replies come in order, so the first one
# tells whether the code ran.
_SEND = """([kernel, code]) => new Promise(resolve => {
  const socket = new WebSocket(`ws://${location.host}/api/kernels/${kernel}/channels`);
  const send = (msg_type, content) => socket.send(JSON.stringify({
    header: {msg_id: msg_type, msg_type, session: 'test', username: '', version: '5.3'},
    parent_header: {}, metadata: {}, content, channel: 'shell'}));
  socket.onerror = () => resolve('refused');
  socket.onopen = () => {
    send('execute_request', {code, silent: false});
    send('kernel_info_request', {});
  };
  socket.onmessage = ({data}) => {
    const message = typeof data === 'string' && JSON.parse(data);
    if (message.channel === 'shell') resolve(message.header.msg_type);
  };
})"""
