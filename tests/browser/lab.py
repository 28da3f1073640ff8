"""A JupyterLab of the tests' own, and the few things that they do in it."""

import json
import os
import secrets
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

NOTEBOOK = "jupyterapp.shell.currentWidget"
SETTINGS = {
    # Every cell must be on the page, whether or not it is in view.
    "notebook-extension/tracker": {"windowingMode": "none"},
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
}
LIVE_FAULTS = f"""async () => {{
    await new Promise((done) => requestAnimationFrame(() => setTimeout(done, 100)));
    const cells = {NOTEBOOK}.content.widgets.filter((cell) => cell.hasClass("jp-deck-mod-visible"));
    const [first, last] = [cells[0], cells.at(-1)].map((cell) => cell.node.getBoundingClientRect());
    const excess = Math.max(0, -first.top) + Math.max(0, last.bottom - innerHeight);
    const faults = cells.flatMap((cell) => [...cell.node.querySelectorAll(".cm-scroller")])
        .filter((code) => code.scrollWidth > code.clientWidth + 1).map(() => "clipped code");
    if (excess > 1) faults.push(`too tall by ${{Math.ceil(excess)}} px`);
    return [cells[0].model.id, faults];
}}"""


@contextmanager
def serve(folder):
    """Serve a folder on a free local port, apart from the user's settings. Yield its address."""
    home, token = folder / ".jupyter", secrets.token_hex()
    for name, values in SETTINGS.items():
        file = home / "lab" / "user-settings" / "@jupyterlab" / f"{name}.jupyterlab-settings"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(json.dumps(values), encoding="utf-8")
    environment = {f"JUPYTER_{kind}_DIR": str(home) for kind in ("CONFIG", "DATA", "RUNTIME")} | {
        "JUPYTER_TOKEN": token,
        "PATH": os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]]),
    }
    options = [
        *("--no-browser", "--allow-root", "--ip=127.0.0.1", "--port=0", "--expose-app-in-browser"),
        "--LabApp.extension_manager=readonly",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    ]
    with (home / "log").open("w", encoding="utf-8") as log:
        server = subprocess.Popen(
            [sys.executable, "-m", "jupyterlab", *options],
            cwd=folder,
            env=os.environ | environment,
            stdout=log,
            stderr=log,
        )
    try:
        deadline = time.monotonic() + 180
        while not (found := [file for file in home.glob("jpserver-*.json") if file.stat().st_size]):
            alive = server.poll() is None and time.monotonic() < deadline
            assert alive, (home / "log").read_text(encoding="utf-8")
            time.sleep(0.2)
        url = json.loads(found[0].read_text(encoding="utf-8"))["url"]
        yield f"{url}lab/tree/{{name}}?reset&token={token}"
    finally:
        server.terminate()
        server.wait()


def open_notebook(page, address, name):
    """Open a notebook and wait for its kernel."""
    page.goto(address.format(name=name))
    page.wait_for_function(
        f"window.{NOTEBOOK.replace('.', '?.')}?.sessionContext?.session?.kernel?.status === 'idle'"
    )
    page.locator("#jupyterlab-splash").wait_for(state="detached")


def command(page, name, **arguments):
    """Do what a menu entry does, and wait until it is done."""
    page.evaluate(
        "async ([name, options]) => { await jupyterapp.commands.execute(name, options) }",
        [name, arguments],
    )


def run_all(page):
    command(page, "notebook:run-all-cells")
    page.wait_for_function("!document.querySelector('.jp-OutputArea .jupyter-widgets.loading')")


def drag(page, slider, *, to_end):
    """Drag a slider's handle to one end with the mouse."""
    slider.locator(".noUi-handle").hover()
    track = slider.locator(".noUi-base").bounding_box()
    page.mouse.down()
    page.mouse.move(track["x"] + (track["width"] + 5 if to_end else -5), track["y"], steps=2)
    page.mouse.up()


def live_slides(page):
    """Present the open notebook with the down key. Yield each slide's first id and its faults."""
    page.locator(".jp-Notebook .jp-Cell .jp-InputPrompt").first.click()
    command(page, "deck:start")
    kinds = page.evaluate(
        f"{NOTEBOOK}.model.sharedModel.cells"
        ".map((cell) => cell.getMetadata('slideshow')?.slide_type)"
    )
    shown = [number for number, kind in enumerate(kinds) if kind != "skip"]
    for number, following in zip(shown, [*shown[1:], None], strict=True):
        page.wait_for_function(
            f"{NOTEBOOK}.content.widgets[{number}].node.matches('.jp-mod-active:focus')"
        )
        if following is None or kinds[following] in ("slide", "subslide"):
            yield page.evaluate(LIVE_FAULTS)
        page.keyboard.press("ArrowDown")
    # JupyterLab remembers that it is presenting, and would open the next notebook as a deck.
    with page.expect_response(lambda r: r.request.method == "PUT" and "deck" in r.url):
        command(page, "deck:stop")
