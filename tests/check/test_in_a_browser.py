"""A report plays both runs, and reads without its script."""

import re

import pytest
from selenium.webdriver.common.by import By

from playground import check
from tests.check.variants import irls

pytestmark = pytest.mark.slow


def opened(browser, folder, html):
    (folder / "report.html").write_text(f'<meta charset="utf-8">{html}', "utf-8")
    browser.driver.get((folder / "report.html").as_uri())
    return browser.driver.find_elements(By.CLASS_NAME, "playground-report")


def test_a_report_plays_by_itself_and_reads_without_its_script(browser, tmp_path):
    report = check("irls", lambda X, y: irls(X, y, steps=3, curve=lambda A, w: A.T @ A))
    first, second = opened(browser, tmp_path, report._repr_html_() + report._repr_html_())
    second.find_element(By.NAME, "next").click()
    assert "after step 2" in second.text
    assert "after step 1" not in second.text
    second.find_element(By.NAME, "play").click()
    browser.wait_for_contains_text(".playground-report + .playground-report output", "Step 3 of 3")
    assert "Step 1 of 3" in first.text

    stripped = re.sub("<script>.*</script>", "", report._repr_html_(), flags=re.S)
    (plain,) = opened(browser, tmp_path, stripped)
    assert plain.text.startswith("Step 1 differs. It is what a Hessian without the weights")
    assert "−0.3388" in plain.text
    assert "Play" not in plain.text
