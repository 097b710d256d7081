"""`paretok apply` exports the very numbers that it labelled."""

from functools import partial

import numpy as np
import pandas as pd
import pytest

import paretok_widgets as pk
from paretok_widgets.cli import main

READERS = {"parquet": pd.read_parquet, "xlsx": partial(pd.read_excel, engine="openpyxl")}
NEW_ROWS = {
    "points part thousands": ("x\ty\n2.011\t2.050\n6.010\t5.990\n", [[2011, 2050], [6010, 5990]]),
    "commas are decimal": ("x\ty\n2,011\t2,050\n6,010\t5,990\n", [[2.011, 2.05], [6.01, 5.99]]),
    "quoted": ('x,y\n"2,011","2,050"\n"6,010","5,990"\n', [[2.011, 2.05], [6.01, 5.99]]),
}


@pytest.mark.parametrize("ending", READERS)
@pytest.mark.parametrize("case", NEW_ROWS)
def test_doubtful_cells_follow_the_models_decimal_mark(case, ending, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    old = pd.DataFrame(pk.datasets.blobs(45)[0], columns=["x", "y"]).round(2)
    old.to_csv("old.tsv", sep="\t", decimal=",", index=False)
    pk.find_k("old.tsv", method="thesis", n_sim=3).save("saved.paretok")
    text, numbers = NEW_ROWS[case]
    (tmp_path / "new.txt").write_text(text)

    assert main(["apply", "saved.paretok", "new.txt", "--labels", f"out.{ending}"]) == 0
    for frame in (READERS[ending](f"out.{ending}"), pk.load("saved.paretok").apply("new.txt")):
        np.testing.assert_allclose(frame[["x", "y"]].astype(float), numbers)
