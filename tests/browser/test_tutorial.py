"""The tutorial's fight, played through the page alone in each program that can show a notebook."""

import shutil

import pytest
from playwright.sync_api import expect
from support import ROOT
from support import jupyterlab as driver

import rmwidgets as rm


@pytest.mark.parametrize(
    ("host", "address"), [("JupyterLab", "lab/workspaces/tutorial/tree"), ("Jupyter Notebook", "notebooks")]
)
def test_the_first_fight_is_played_to_its_end(browser, lab, host, address):
    folder = shutil.copytree(ROOT / "example_notebooks", lab.folder / host.replace(" ", "-"))
    rm.Game(folder / "greyvale", seed=3).close()
    page = driver.new_page(browser, reduced_motion="reduce")
    page.goto(f"{lab.url}/{address}/{folder.name}/1-ambush-at-the-ford.ipynb?token={lab.token}")
    page.locator(".jp-Notebook-ExecutionIndicator[data-status='idle']").wait_for(
        state="attached", timeout=90_000
    )
    assert page.evaluate("JSON.parse(document.getElementById('jupyter-config-data').text).appName") == host
    page.get_by_role("menuitem", name="Run", exact=True).click()
    page.locator(".lm-Menu [data-command='runmenu:run-all']").click()
    console = page.locator(".rm-console")
    expect(console.locator(".rm-coach")).to_be_in_viewport(timeout=60_000)

    def keys(text):
        for key in text:
            page.keyboard.press("Enter" if key == "⏎" else key)
        page.wait_for_function(
            "(console) => !console.rmwidgets.queue.calls.length", arg=console.element_handle()
        )

    console.locator(".rm-die").click()
    keys("19⏎10⏎14⏎9⏎⏎85⏎73⏎")
    expect(console).to_contain_text("85 +65 -30 = 120")
    keys("⏎")
    orc = console.locator("tr[data-name='Orc 1']")
    expect(orc).to_contain_text("33/58")
    keys("u")
    expect(orc).not_to_contain_text("33/58")
    keys("y")
    with page.expect_popup() as opened:
        console.get_by_role("button", name="Players").click()
    expect(opened.value.locator("body")).to_contain_text("Brenna")
    opened.value.close()

    for _ in range(30):
        keys("⏎" * 10)
        if console.get_by_text("Victory").count():
            break
    console.get_by_role("button", name="Recap").click()
    expect(console.locator(".rm-notice")).to_contain_text(".html")
    assert "Ambush at the ford" in next(folder.glob("*.html")).read_text(encoding="utf-8")
    page.context.close()
    for session in lab.api("sessions"):
        lab.api(f"sessions/{session['id']}", "DELETE")
