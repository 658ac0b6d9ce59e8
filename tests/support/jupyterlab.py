"""Real JupyterLab in Chromium, for the browser tests and the benchmarks."""

import json
import os
import re
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import contextmanager
from pathlib import Path
from uuid import uuid4

import nbformat
from playwright.sync_api import expect

SCREEN = {"width": 1366, "height": 768}
NO_BROWSER = "No Chromium. Put one on PATH, or run: .venv/bin/playwright install chromium"
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
TABLE = "table.test"
"""A name that the browser takes for loopback."""
SETTINGS = {
    "@jupyterlab/docmanager-extension:plugin": {"autosave": False},
}
PANEL = "jupyterapp.shell.currentWidget"

expect.set_options(timeout=10_000)


def chromium(playwright):
    """A Chromium on PATH, else Playwright's own, else None."""
    names = (
        "chromium-headless-shell",
        "chromium",
        "chromium-browser",
        "google-chrome",
        "google-chrome-stable",
    )
    path = next(filter(None, map(shutil.which, names)), playwright.chromium.executable_path)
    args = [*QUIET, "--no-proxy-server", f"--host-resolver-rules=MAP {TABLE} 127.0.0.1"]
    return playwright.chromium.launch(executable_path=path, args=args) if Path(path).exists() else None


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def spot(canvas, place):
    """Where a hex, or a point of the picture given as floats, is on the screen."""
    return canvas.evaluate(
        """async (canvas, [place, isHex]) => {
            while (!canvas.stage?.ground || canvas.stage.panning) await new Promise(requestAnimationFrame);
            const { camera, ground } = canvas.stage;
            const [x, y] = camera.toScreen(isHex ? ground.layout.center(place) : place);
            const { left, top } = canvas.getBoundingClientRect();
            return [left + x, top + y];
        }""",
        [list(place), isinstance(place[0], int)],
    )


class Server:
    def __init__(self, folder, url, token):
        self.folder, self.url, self.token = folder, url, token

    def api(self, path, method="GET"):
        request = urllib.request.Request(
            f"{self.url}/api/{path}", method=method, headers={"Authorization": f"token {self.token}"}
        )
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request, timeout=20) as reply:
            return json.loads(reply.read() or "null")


@contextmanager
def server(home, command=(sys.executable, "-m", "rmwidgets")):
    """JupyterLab as the `rmwidgets` command starts it, with its settings kept under `home`."""
    folders = (
        "JUPYTER_CONFIG",
        "JUPYTER_DATA",
        "JUPYTER_RUNTIME",
        "JUPYTERLAB_SETTINGS",
        "JUPYTERLAB_WORKSPACES",
    )
    env = {f"{name}_DIR": str(home / name.lower()) for name in folders} | {
        "IPYTHONDIR": str(home / "ipython")
    }
    for plugin, values in SETTINGS.items():
        path = Path(env["JUPYTERLAB_SETTINGS_DIR"], plugin.replace(":", "/") + ".jupyterlab-settings")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(values))
    port = free_port()
    options = ["--no-browser", "--ip=127.0.0.1", f"--port={port}", "--LabApp.expose_app_in_browser=True"]
    options += ["--LabApp.extension_manager=readonly", "--LanguageServerManager.autodetect=False"]
    log = home / "server.log"
    with log.open("w") as output:
        process = subprocess.Popen(
            [*command, str(home / "notebooks"), *options],
            cwd=home,
            env=os.environ | env,
            stdout=output,
            stderr=output,
        )
    try:
        yield _ready(process, log, home / "notebooks")
    finally:
        process.terminate()
        process.wait(30)


def _ready(process, log, folder):
    deadline = time.monotonic() + 90
    while process.poll() is None and time.monotonic() < deadline:
        if found := re.search(r"(http://127\.0\.0\.1:\d+)/\S*\?token=(\w+)", log.read_text()):
            started = Server(folder, *found.groups())
            try:
                started.api("status")
                return started
            except OSError:
                pass
        time.sleep(0.2)
    raise RuntimeError(f"JupyterLab did not start with a token:\n{log.read_text()}")


def new_page(browser, **options):
    page = browser.new_context(viewport=SCREEN, **options).new_page()
    page.set_default_timeout(15_000)
    return page


class Notebook:
    """An open notebook. It counts the keys and clicks that a test spends."""

    def __init__(self, page, server, cells=None, path=None):
        self.server = server
        self.folder = server.folder / (Path(path).parent if path else uuid4().hex[:8])
        if cells is not None:
            self.folder.mkdir(exist_ok=True)
            path = f"{self.folder.name}/evening.ipynb"
            notebook = nbformat.v4.new_notebook(
                cells=[nbformat.v4.new_code_cell(cell.strip()) for cell in cells]
            )
            notebook.metadata.kernelspec = {
                "name": "python3",
                "display_name": "Python 3",
                "language": "python",
            }
            nbformat.write(notebook, server.folder / path)
        self.inputs = 0
        self.board = page.locator(".rm-map")
        self.page = page
        if page.url.startswith(server.url):
            self.command("docmanager:open", {"path": path})
        else:
            page.goto(f"{server.url}/lab/workspaces/{uuid4().hex}/tree/{path}?token={server.token}")
        self._opened()
        self.page.evaluate("jupyterapp.shell.collapseLeft()")

    def _opened(self):
        self.page.wait_for_function(f"window.jupyterapp && {PANEL}?.context?.isReady", timeout=90_000)
        self.page.evaluate("jupyterapp.restored.then(() => null)")
        self.idle()

    def idle(self):
        """Wait until the kernel has answered everything sent so far."""
        kernel = f"{PANEL}.sessionContext.session?.kernel"
        self.page.wait_for_function(
            f"{kernel}?.connectionStatus === 'connected' && {kernel}.status === 'idle'", timeout=90_000
        )

    def close(self):
        """Leave JupyterLab as it was found, since loading it takes longer than most tests do."""
        for window in self.page.context.pages[1:]:
            window.close()
        self.page.mouse.up()
        self.page.evaluate("sessionStorage.clear()")
        self.page.evaluate("for (const each of [...jupyterapp.shell.widgets('main')]) each.dispose()")
        for session in self.server.api("sessions"):
            self.server.api(f"sessions/{session['id']}", "DELETE")

    def command(self, name, args=None, wait=True):
        call = f"jupyterapp.commands.execute({json.dumps(name)}, {json.dumps(args or {})})"
        self.page.evaluate(f"{call}.then(() => null)" if wait else f"void {call}")

    def run(self, index, wait=True):
        self.page.evaluate(f"{PANEL}.content.deselectAll(); {PANEL}.content.activeCellIndex = {index}")
        self.command("notebook:run-cell", wait=wait)

    def edit(self, index, old, new):
        source = f"{PANEL}.content.model.cells.get({index}).sharedModel"
        self.page.evaluate(
            f"([old, now]) => {source}.setSource({source}.source.replace(old, now))", [old, new]
        )

    def run_all(self, wait=True):
        self.command("notebook:run-all-cells", wait=wait)

    def restart(self):
        self.page.evaluate(f"{PANEL}.sessionContext.restartKernel()")
        self.idle()

    def reload(self):
        self.command("docmanager:save")
        self.page.reload()
        self._opened()

    def output(self, index):
        """A cell's outputs as plain text, whether or not it is scrolled into view."""
        outputs = self.page.evaluate(f"{PANEL}.content.model.cells.get({index}).outputs.toJSON()")
        texts = (
            each.get("data", {}).get("text/plain") or each.get("text") or each.get("evalue")
            for each in outputs
        )
        return "\n".join("".join(text or "") for text in texts)

    def python(self, expression):
        """The value of an expression in the kernel, once the widgets have nothing more to send."""
        self.settle()
        reply = self.page.evaluate(
            f"""async (code) => (await {PANEL}.sessionContext.session.kernel.requestExecute(
                {{code: '', silent: true, user_expressions: {{value: code}}}}).done).content""",
            f"__import__('json').dumps({expression}, default=str).encode().hex()",
        )["user_expressions"]["value"]
        assert reply["status"] == "ok", reply
        return json.loads(bytes.fromhex(reply["data"]["text/plain"].strip("'")))

    def settle(self):
        self.page.wait_for_function(
            "[...document.querySelectorAll('.rm-console, .rm-widget')]"
            ".every((e) => !e.rmwidgets?.queue.calls.length)"
        )

    def scroll_to(self, index):
        self.page.evaluate(f"{PANEL}.content.scrollToItem({index}, 'start').then(() => null)")

    def show(self, index, selector=".rm-console"):
        """Scroll to the widget in a cell."""
        self.scroll_to(index)
        widget = self.page.locator(f".jp-Cell[data-windowed-list-index='{index}'] {selector}")
        widget.locator(":is(button, canvas, input):visible").first.wait_for()
        widget.evaluate("(element) => element.scrollIntoView({block: 'center'})")
        return widget

    def keys(self, text):
        """Type without waiting for the kernel. ⏎ is Enter."""
        for key in text:
            self.page.keyboard.press("Enter" if key == "⏎" else key)
        self.inputs += len(text)

    def press(self, key):
        self.page.keyboard.press(key)
        self.inputs += 1

    def click(self, locator, **options):
        locator.click(**options)
        self.inputs += 1

    def choose(self, locator, option):
        """Opening a list and picking from it are two clicks."""
        locator.focus()
        locator.select_option(option)
        self.inputs += 2

    @contextmanager
    def budget(self, inputs):
        before = self.inputs
        yield
        self.settle()
        assert self.inputs - before <= inputs

    def change_theme(self, theme):
        self.command("apputils:change-theme", {"theme": f"JupyterLab {theme}"})
        expect(self.page.locator("body")).to_have_attribute("data-jp-theme-name", f"JupyterLab {theme}")
        expect(self.page.locator("#jupyterlab-splash")).to_have_count(0)
        self.page.wait_for_timeout(300)

    def photograph(self, name, window=None):
        """With RMWIDGETS_SCREENSHOTS set to a folder, keep the screen there in both themes."""
        if folder := os.environ.get("RMWIDGETS_SCREENSHOTS"):
            self.settle()
            if window:
                window.screenshot(path=Path(folder, f"{name}.png"))
                return
            for theme in ("Dark", "Light"):
                self.change_theme(theme)
                self.page.screenshot(path=Path(folder, f"{name}-{theme.lower()}.png"))

    def spot(self, place):
        self.settle()
        return spot(self.board.locator("canvas:visible").last, place)

    def tap(self, place, **options):
        self.page.mouse.click(*self.spot(place), **options)
        self.inputs += 1

    @contextmanager
    def dragging(self, start, end):
        """The body runs with the button still down."""
        start, end = self.spot(start), self.spot(end)
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end, steps=4)
        yield
        self.page.mouse.up()
        self.inputs += 1

    def drag(self, start, end):
        with self.dragging(start, end):
            pass
