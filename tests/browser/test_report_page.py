import numpy as np
import pandas as pd

import paretok_widgets as pk


def test_the_report_fits_a_phone_and_asks_for_nothing(page, tmp_path):
    names = [f"{'How_satisfied_were_you_with_' * 4}{i}" for i in range(3)]
    frame = pd.DataFrame(np.random.default_rng(0).normal(size=(60, 3)), columns=names)
    pk.find_k(frame, method="thesis", n_sim=3, k=12).report(path := tmp_path / "report.html")
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.set_viewport_size({"width": 390, "height": 800})
    page.goto(path.as_uri())
    page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    assert page.evaluate("[...document.images].map(image => image.naturalWidth > 0)") == [True] * 4
    assert [url for url in asked if not url.startswith("data:")] == [path.as_uri()]


def test_the_findings_fit_one_screen_and_wide_tables_fit_a4(page, tmp_path):
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(rng.lognormal(13, 1, (150, 3)), columns=["income", "debt", "savings"])
    frame = frame.assign(churn=rng.random(150) < 0.3, revenue=rng.lognormal(13, 1, 150))
    roles = {"churn": "outcome", "revenue": "outcome"}
    result = pk.find_k(frame, roles=roles, method="thesis", n_sim=3, k=10)
    result.at(5).report(path := tmp_path / "report.html", stability=False)
    page.set_viewport_size({"width": 1280, "height": 720})
    page.goto(path.as_uri())
    assert page.evaluate("document.querySelector('.findings').getBoundingClientRect().bottom") < 720

    result.report(path, stability=False)
    page.emulate_media(media="print")
    page.set_viewport_size({"width": 673, "height": 1000})  # A4, less its margins
    page.reload()
    assert page.evaluate("document.documentElement.scrollWidth") == 673
