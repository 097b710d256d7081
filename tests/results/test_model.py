import io
import json
import zipfile
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy.spatial.distance import cdist

import paretok_widgets as pk

FIXTURES = Path(__file__).parent / "fixtures"


@pytest.fixture(scope="module")
def saved(result, tmp_path_factory):
    path = tmp_path_factory.mktemp("model") / "segments.paretok"
    result.save(path)
    return path


def rewritten(source, target, change, compression=zipfile.ZIP_STORED):
    """Copy a model, after `change` has had its document and arrays."""
    with np.load(source) as file:
        parts = {name: file[name] for name in file}
    document = json.loads(parts.pop("model.json"))
    change(document, parts)
    with zipfile.ZipFile(target, "w", compression) as file:
        file.writestr("model.json", json.dumps(document))
        for name, array in parts.items():
            np.save(content := io.BytesIO(), array)
            file.writestr(f"{name}.npy", content.getvalue())
    return target


def test_new_rows_get_their_group_at_any_k_and_from_any_source(result, saved, newcomers, tmp_path):
    model, labels = pk.load(saved), result.predict(newcomers)
    assert labels[11] == -1
    np.testing.assert_array_equal(
        np.delete(labels, 11), np.delete(np.tile(result.labels[:3], 100), 11)
    )
    newcomers.iloc[:, ::-1].to_csv(tmp_path / "new.csv")
    for rows in (newcomers, tmp_path / "new.csv", newcomers[list(model.columns)].to_numpy()):
        np.testing.assert_array_equal(model.predict(rows), labels)
    np.testing.assert_array_equal(model.predict(newcomers, k=6), result.at(6).predict(newcomers))
    assert model.predict(newcomers[:1]).tolist() == [labels[0]]
    assert model.predict(newcomers[11:12]).tolist() == [-1]
    assert model.predict(newcomers[:0]).shape == model.novel(newcomers[:0]).shape == (0,)


def table_for(metric, rng):
    """Known and new rows: wide, skewed and with a wild value where the metric allows."""
    groups = np.arange(100) % 2
    if metric == "haversine":
        rows = rng.normal(np.array([[60, 179], [-40, 20]])[groups], 3)
        rows[:, 1] = (rows[:, 1] + 180) % 360 - 180
    else:
        rows = np.exp(rng.normal(rng.normal(size=(2, 14))[groups], 0.6))
        rows[[3, 90], 0] = 500
    if metric == "precomputed":
        rows = cdist(rows, rows[:60], "cityblock")
    return rows[:60], rows[60:]


@pytest.mark.parametrize("method", ["auto", "thesis"])
@pytest.mark.parametrize(
    "metric", ["euclidean", "cosine", "correlation", "haversine", "precomputed"]
)
def test_a_loaded_model_predicts_as_the_method_would(method, metric, tmp_path):
    known, new = table_for(metric, np.random.default_rng(0))
    result = pk.find_k(known, method=method, metric=metric, k=3, k_max=3, n_sim=4, alpha=0.2)
    result.save(tmp_path / "model")
    model, run = pk.load(tmp_path / "model"), result.run
    points = run.scaling.transform(result.data.geometry.transform(new))
    expected = run.partitions[2, cdist(points, run.anchors).argmin(axis=1)]
    np.testing.assert_array_equal(model.predict(new), expected)
    np.testing.assert_array_equal(model.predict(known), result.labels)
    np.testing.assert_array_equal(model.novel(new), result.novel(new))
    assert model.by_hand and "by hand" in repr(model)
    assert len(result.describe()) == 3 and len(result.stability(1)) == 3


def test_novel_marks_the_impossible_and_spares_the_ordinary(shoppers, result, newcomers):
    odd = newcomers[:3].assign(spend=[90_000, 900, 900], visits=[5, 9, 30], basket=[40, 10, 40])
    thesis = pk.find_k(shoppers, exclude=["salary"], method="thesis", n_sim=3)
    for each in (result, thesis):
        assert each.novel(odd).tolist() == [True, False, True]  # the last only in combination
        assert each.novel(newcomers).mean() < 0.05 and not each.novel(shoppers).any()
    assert result.novel(odd.assign(spend=1e300)).all()


def test_novel_sees_a_new_category(shoppers):
    result = pk.find_k(shoppers, columns=["spend", "plan"], method="thesis", n_sim=3)
    assert result.novel(shoppers[:2].assign(plan=["basic ", "Trial"])).tolist() == [False, True]


def test_novel_sees_what_the_projection_drops():
    rng = np.random.default_rng(0)
    rows = rng.normal(size=(260, 3)) @ rng.normal(size=(3, 40)) + rng.normal(0, 0.05, (260, 40))
    result = pk.find_k(rows[:200], k_max=2, n_sim=4, alpha=0.2, scale=False)
    axes, noise = result.run.scaling.axes, rng.normal(0, 0.5, (60, 40))
    assert result.novel(rows[200:]).mean() < 0.1
    assert result.novel(rows[200:] + noise - noise @ axes.T @ axes).all()


def test_the_file_holds_nothing_of_the_columns_left_out(shoppers, tmp_path):
    shoppers.to_excel(tmp_path / "confidential.xlsx")
    result = pk.find_k(tmp_path / "confidential.xlsx", exclude=["salary"], method="thesis", n_sim=3)
    result.split(0, k=2).save(tmp_path / "m.paretok")
    content = (tmp_path / "m.paretok").read_bytes()
    assert b"spend" in content and shoppers["spend"].iloc[0].tobytes() in content
    secrets = [b"secret", b"email", b"salary", b"Gold", b"confidential", b"xl/"]
    assert not any(
        each in content
        for each in [*secrets, *(x.tobytes() for x in shoppers["salary"].to_numpy())]
    )


@pytest.mark.parametrize("version", [1, 2])
def test_a_stored_file_still_predicts_what_it_did(version):
    model = pk.load(FIXTURES / f"version-{version}.paretok")
    rows = pd.read_csv(FIXTURES / f"version-{version}.csv")
    assert model.predict(rows).tolist() == rows["cluster"].tolist()
    assert model.novel(rows).tolist() == rows["novel"].tolist()
    assert set(model.names) == set(rows.get("cluster_name", []))


def test_any_cut_or_flipped_byte_is_refused_or_harmless(saved, result, shoppers, tmp_path):
    content, path, refused = saved.read_bytes(), tmp_path / "damaged", 0
    rng = np.random.default_rng(0)
    for at in [*rng.integers(len(content), size=60), *range(len(content) - 300, len(content), 3)]:
        path.write_bytes(content[:at])
        with pytest.raises(ValueError, match="damaged"):
            pk.load(path)
        path.write_bytes(content[:at] + bytes([content[at] ^ 0x41]) + content[at + 1 :])
        try:
            model = pk.load(path)
        except ValueError:
            refused += 1
        else:
            np.testing.assert_array_equal(model.predict(shoppers), result.labels)
    assert refused > 60


@pytest.mark.parametrize(
    "change",
    [
        lambda document, _: document.update(format="other"),
        lambda document, _: document.update(k=7),
        lambda document, _: document.update(stages=[]),
        lambda document, _: document.update(columns=document["columns"][1:]),
        lambda document, _: document["stages"][0].update(parent=1),
        lambda document, _: document["stages"][0].update(residual=float("nan")),
        lambda document, _: document["geometry"].update(metric="haversine"),
        lambda document, _: document["columns"][0].update(kind="ordered"),
        lambda document, _: document["columns"][0].update(answers=["a"]),
        lambda document, _: document["columns"][0].update(echoes=["a"]),
        lambda document, _: document["columns"][0].update(mark=";"),
        lambda _, arrays: arrays["stage0/floor"].fill(np.nan),
        lambda _, arrays: arrays.pop("stage0/reach"),
        lambda _, arrays: arrays["stage0/labels"].fill(99),
        lambda _, arrays: arrays["stage0/features"].fill(3),
        lambda _, arrays: arrays["stage0/spread"].fill(0),
        lambda _, arrays: arrays["stage0/anchors"].fill(np.nan),
        lambda _, arrays: arrays.update({"stage0/anchors": arrays["stage0/anchors"][1:]}),
        lambda _, arrays: arrays.update(donors=arrays["donors"].astype(object)),  # a pickle
    ],
)
def test_an_inconsistent_file_is_refused(saved, tmp_path, change):
    assert pk.load(rewritten(saved, tmp_path / "m", lambda *_: None)).k == 3
    with pytest.raises(ValueError, match="damaged"):
        pk.load(rewritten(saved, tmp_path / "m", change))


def test_newer_compressed_oversized_and_missing_files_are_refused(saved, tmp_path, monkeypatch):
    with pytest.raises(ValueError, match=r"version 3 .* Upgrade"):
        pk.load(rewritten(saved, tmp_path / "m", lambda document, _: document.update(version=3)))
    with pytest.raises(ValueError, match="compressed"):
        pk.load(rewritten(saved, tmp_path / "m", lambda *_: None, zipfile.ZIP_DEFLATED))
    with pytest.raises(ValueError, match="no such file"):
        pk.load(tmp_path)
    monkeypatch.setattr("paretok_widgets.limits.MAX_FILE_BYTES", 1000)
    with pytest.raises(ValueError, match="the limit is"):
        pk.load(saved)


def test_saving_replaces_only_a_model(shoppers, result, saved, tmp_path):
    shoppers.to_csv(data := tmp_path / "data.csv")
    before = data.read_bytes()
    for write in (result.save, result.report):
        with pytest.raises(ValueError, match="Cannot write"):
            write(data)
    result.at(2).save(tmp_path / "model")
    result.save(tmp_path / "model")
    assert data.read_bytes() == before and (tmp_path / "model").read_bytes() == saved.read_bytes()
    assert {path.name for path in tmp_path.iterdir()} == {"data.csv", "model"}
