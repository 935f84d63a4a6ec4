"""JupyterLab on loopback, started by the `ninegrid` command, and a real browser on it.

The browser is Chromium or Chrome. NINEGRID_BROWSER=firefox drives the installed Firefox instead. For
Firefox 153 that takes playwright==1.62.0: version 1.66 sends a command that this Firefox lacks.
"""

import json
import os
import secrets
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from playwright.sync_api import sync_playwright


def find_program(*programs):
    return next(filter(None, map(shutil.which, programs)), None)


BROWSER_PATH = find_program("chromium", "chromium-browser", "google-chrome", "chrome")
CHROMIUM_ARGUMENTS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-sync",
]
VIEWPORTS = {  # width, height, and whether the sidebar is open
    "projector": (1280, 720, True),
    "old projector": (1024, 768, False),
    "large screen": (1920, 1080, True),
}
LAB_SETTINGS = {
    "@jupyterlab/apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    "@jupyterlab/notebook-extension/tracker": {"windowingMode": "none"},
}
DIRECTORY_VARIABLES = [
    "IPYTHONDIR",
    "JUPYTER_CONFIG_DIR",
    "JUPYTER_DATA_DIR",
    "JUPYTER_RUNTIME_DIR",
    "JUPYTERLAB_SETTINGS_DIR",
    "JUPYTERLAB_WORKSPACES_DIR",
]
NINEGRID_COMMAND = [sys.executable, "-c", "from ninegrid.course.cli import main; main()"]
PLAIN_COMMAND = [sys.executable, "-m", "jupyterlab"]  # without ninegrid's server extensions
SERVER_OPTIONS = [
    "--no-browser",
    "--allow-root",
    "--ip=127.0.0.1",
    "--port=0",
    "--LabApp.extension_manager=readonly",
    "--LabApp.expose_app_in_browser=True",
    "--JupyterNotebookApp.expose_app_in_browser=True",
]

FIND_FAULTS = Path(__file__).with_name("faults.js").read_text(encoding="utf-8")
KERNEL = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"
# An exception in a widget callback appears in no cell output, so errors are read from the IOPub channel.
RECORD_KERNEL_ERRORS = f"""() => {{
    window.kernelErrors = [];
    {KERNEL}.iopubMessage.connect((_, {{header, content}}) => {{
        if (header.msg_type === "error") kernelErrors.push(content.ename + ": " + content.evalue);
        if (content.name === "stderr") kernelErrors.push(content.text);
    }});
}}"""
RUN_IN_LAST_CELL = """async code => {
    const notebook = jupyterapp.shell.currentWidget.content;
    notebook.activeCellIndex = notebook.widgets.length - 1;
    notebook.activeCell.model.sharedModel.setSource(code);
    await jupyterapp.commands.execute("notebook:run-cell");
}"""
WAIT_TWO_FRAMES = "() => new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))"


class LabServer:
    """A JupyterLab process that keeps its configuration and notebooks under the directory `home`."""

    def __init__(self, home, browser, command=NINEGRID_COMMAND):
        self.home, self.browser, self.command = home, browser, command
        self.root = home / "我的 lessons"
        self.token = secrets.token_hex()
        self.counter = count()
        for plugin, values in LAB_SETTINGS.items():
            file = home / "JUPYTERLAB_SETTINGS_DIR" / f"{plugin}.jupyterlab-settings"
            file.parent.mkdir(parents=True)
            file.write_text(json.dumps(values), encoding="utf-8")

    def start(self):
        env = os.environ | {variable: str(self.home / variable) for variable in DIRECTORY_VARIABLES}
        env["JUPYTER_TOKEN"] = self.token
        env.pop("MPLBACKEND", None)
        command = [*self.command, self.root, *SERVER_OPTIONS]
        log, runtime = self.home / "log", self.home / "JUPYTER_RUNTIME_DIR"
        self.root.mkdir(exist_ok=True)
        shutil.rmtree(runtime, ignore_errors=True)
        with log.open("wb") as file:
            self.process = subprocess.Popen(command, env=env, stdout=file, stderr=file)
        while not list(runtime.glob("jpserver-*.html")):  # written after the .json
            assert self.process.poll() is None, log.read_text(encoding="utf-8")
            time.sleep(0.1)
        port = json.loads(next(runtime.glob("jpserver-*.json")).read_bytes())["port"]
        self.url = f"http://127.0.0.1:{port}/"

    def stop(self):
        self.process.terminate()
        self.process.wait()

    def write_notebook(self, *cells):
        """Write a notebook with the given code cells and return its file name."""
        name = f"n{next(self.counter)}.ipynb"
        kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
        code = [nbformat.v4.new_code_cell(cell) for cell in cells]
        nbformat.write(nbformat.v4.new_notebook(cells=code, metadata=kernel), self.root / name)
        return name

    @contextmanager
    def open_notebook(self, name, app="lab"):
        """Open a notebook at 1280×720. On exit, assert that no kernel error or external request occurred."""
        page, external_urls = self.browser.new_page(viewport={"width": 1280, "height": 720}), []

        def block_request(route):
            external_urls.append(route.request.url)
            route.abort()

        page.set_default_timeout(120_000)
        page.route(lambda url: url.startswith("http") and not url.startswith(self.url), block_request)
        url_path = f"lab/workspaces/w{next(self.counter)}/tree" if app == "lab" else "notebooks"
        try:
            page.goto(f"{self.url}{url_path}/{name}?token={self.token}")
            page.wait_for_function(
                f"{KERNEL}?.connectionStatus === 'connected' && {KERNEL}.status === 'idle'"
            )
            page.evaluate("async () => { await jupyterapp.restored }")
            page.locator("#jupyterlab-splash").wait_for(state="detached")
            if app == "lab":
                set_viewport(page, "projector")
            page.evaluate(RECORD_KERNEL_ERRORS)
            yield page
            errors = take_errors(page) + external_urls
            assert not errors, errors
        finally:
            page.evaluate("async () => { await window.jupyterapp?.serviceManager.sessions.shutdownAll() }")
            page.close()

    @contextmanager
    def run_notebook(self, *cells, app="lab"):
        """Open a new notebook with the given code cells, run them all, and yield the page."""
        with self.open_notebook(self.write_notebook(*cells), app) as page:
            run_command(page, "notebook:run-all-cells")
            yield page


def run_command(page, name, **arguments):
    page.evaluate("async call => { await jupyterapp.commands.execute(...call) }", [name, arguments])


def set_viewport(page, name):
    width, height, has_sidebar = VIEWPORTS[name]
    page.set_viewport_size({"width": width, "height": height})
    page.evaluate(
        "jupyterapp.shell.activateById('filebrowser')" if has_sidebar else "jupyterapp.shell.collapseLeft()"
    )
    page.evaluate(WAIT_TWO_FRAMES)


def set_theme(page, name):
    """Switch to the "Light" or the "Dark" theme."""
    run_command(page, "apputils:change-theme", theme=f"JupyterLab {name}")
    page.wait_for_function("name => document.body.dataset.jpThemeName.endsWith(name)", arg=name)
    page.locator("#jupyterlab-splash").wait_for(state="detached")


def run_last_cell(page, code):
    """Run `code` in the last cell, replacing its source, and return its output."""
    page.evaluate(RUN_IN_LAST_CELL, code)
    return page.locator(".jp-Cell").last.locator(".jp-OutputArea-output").last


def evaluate_in_kernel(page, expression):
    """Return the repr of `expression`, evaluated after all earlier kernel requests."""
    request = {"code": "", "silent": True, "user_expressions": {"result": expression}}
    reply = page.evaluate(f"async r => (await {KERNEL}.requestExecute(r).done).content", request)
    return reply["user_expressions"]["result"]["data"]["text/plain"]


def take_errors(page):
    """Return and clear the errors and warnings that the kernel has sent."""
    evaluate_in_kernel(page, "0")
    return page.evaluate("kernelErrors.splice(0)")


def launch_browser(driver):
    if os.environ.get("NINEGRID_BROWSER") == "firefox":  # this channel uses WebDriver BiDi
        return driver.firefox.launch(
            channel="moz-firefox", executable_path=find_program("firefox-esr", "firefox")
        )
    return driver.chromium.launch(executable_path=BROWSER_PATH, args=CHROMIUM_ARGUMENTS)


@contextmanager
def start_lab(command=NINEGRID_COMMAND):
    with (
        TemporaryDirectory(ignore_cleanup_errors=True) as home,
        sync_playwright() as driver,
        launch_browser(driver) as browser,
    ):
        jupyter = LabServer(Path(home), browser, command)
        jupyter.start()
        try:
            yield jupyter
        finally:
            jupyter.stop()
