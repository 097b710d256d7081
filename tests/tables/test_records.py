"""Every record stays a row, in its place, and whatever is skipped is quoted."""

import io

import numpy as np
import pytest
from numpy.testing import assert_array_equal
from openpyxl import Workbook

from paretok_widgets.tables import Upload, as_table, read_table

VALUES = np.random.default_rng(0).uniform(1, 40, (30, 4)).round(2)
HEADER = "sample,a,b,c"
RECORDS = [f"S{n},{a},{b},{c}" for n, (a, b, c, _) in enumerate(VALUES, 2)]


def as_text(lines):
    return Upload("a.csv", "".join(line + "\n" for line in lines).encode())


def as_workbook(lines):
    book, content = Workbook(), io.BytesIO()
    for line in lines:
        cells = line.split(",")
        book.active.append([float(c) if c.replace(".", "").isdigit() else c or None for c in cells])
    book.save(content)
    return Upload("a.xlsx", content.getvalue())


@pytest.fixture(params=[as_text, as_workbook])
def saved(request):
    return request.param


def first_cells(lines):
    return [line.split(",")[0] for line in lines]


@pytest.mark.parametrize(
    "first",
    ["S1,<0.5,,1.2", "S1,tbd,,", "S1,tbd,tbd,tbd", "S1,lost,tbd,", "blank,<0.5,<0.1,<2", "S1,,,"],
)
@pytest.mark.parametrize("above", [[], ["Survey", ""]])
def test_a_first_record_with_few_numbers_is_a_row(saved, above, first):
    frame = read_table(saved([*above, HEADER, first, *RECORDS]))
    assert frame["sample"].tolist() == first_cells([first, *RECORDS])


@pytest.mark.parametrize("first", ["S1,<0.5,,1.2", "S1,tbd,,", "S1,,3,7", "S1,tbd,3,7"])
def test_it_is_a_row_without_a_header_too(saved, first):
    assert read_table(saved([first, *RECORDS])).x0.tolist() == first_cells([first, *RECORDS])


@pytest.mark.parametrize(
    "last",
    [
        "Smith Trading Ltd,,,",
        "Smith and Sons Trading Ltd,,,",
        "(unnamed),,,",
        "Store: Leeds,,,",
        "Total,8.5,30.25,12",
    ],
)
def test_a_last_record_is_a_row_whatever_its_name(saved, last):
    frame = read_table(saved([HEADER, *RECORDS, last]))
    assert frame["sample"].tolist() == first_cells([*RECORDS, last])


@pytest.mark.parametrize(
    ("top", "bottom", "note"),
    [
        (["Survey", HEADER, ",cm,kg,s"], [], "Skipped 'Survey', 'cm, kg, s' above the data."),
        ([HEADER, "unit,cm,kg,s"], [], "Skipped 'unit, cm, kg, s' above the data."),
        ([HEADER, ",,kg,"], [], "Skipped 'kg' above the data."),
        ([HEADER], ["Source: us,,,"], "Skipped 'Source: us' below the data."),
        ([HEADER], ["", "(rounded),,,"], "Skipped '(rounded)' below the data."),
        ([HEADER], ["Mean,20,21,20"], "Skipped 'Mean, 20, 21, 20' below the data."),
        ([HEADER], ["Sum,,630,", "(rounded)"], "Skipped 'Sum, 630', '(rounded)' below the data."),
        ([HEADER], [HEADER], "Skipped 'sample, a, b, c' within the data."),
    ],
)
def test_what_is_skipped_is_quoted(saved, top, bottom, note):
    table = as_table(saved([*top, *RECORDS, *bottom]))
    assert table.n_rows == len(RECORDS)
    assert_array_equal(table.values, VALUES[:, :3])
    assert table.notes == (note,)


def test_a_comment_among_the_records_is_quoted():
    table = as_table(as_text([HEADER, *RECORDS[:5], "# new scale", *RECORDS[5:]]))
    assert (table.n_rows, table.notes) == (30, ("Skipped '# new scale' as comments.",))


@pytest.mark.parametrize("names", ["0,6,12,24", "0.1,0.5,1,5", "4000,3998,3996,3990"])
@pytest.mark.parametrize("label", ["S{}", "Ann", "{}"])
@pytest.mark.parametrize("values", [VALUES, VALUES.astype(int)], ids=["fractions", "counts"])
def test_a_header_of_numbers_is_no_row(saved, names, label, values):
    records = [",".join([label.format(n), *map(str, row)]) for n, row in enumerate(values)]
    source = saved([f"sample,{names}", *records])
    assert_array_equal(read_table(source)[names.split(",")], values)
    assert as_table(source).notes[0].endswith("for the header.")


def test_a_first_record_that_happens_to_rise_is_a_row():
    records = [",".join(map(str, [n, *row])) for n, row in enumerate(VALUES.astype(int), 1)]
    assert read_table(as_text(["0,1,7,20,31", *records])).x0.tolist() == list(range(31))


def test_a_row_that_may_be_a_header_is_kept_and_pointed_out():
    table = as_table(as_text(["3,8,20", *(f"{a},{b},{c}" for a, b, c, _ in VALUES)]))
    assert table.values[0].tolist() == [3, 8, 20]
    assert table.notes[0].startswith("Took the row '3, 8, 20' for data; if it is a header")


@pytest.mark.parametrize("gap", ["", "tbd"])
@pytest.mark.parametrize("above", [[], ["# Exported: today"]])
def test_a_gap_in_a_single_column_is_a_row(saved, above, gap):
    cells = [gap if n in (0, 7) else str(value) for n, value in enumerate(VALUES[:, 0])]
    table = as_table(saved([*above, "mass", *cells, "", ""]))
    assert (table.columns, table.n_rows) == (("mass",), 30)
    assert np.flatnonzero(~table.kept).tolist() == [0, 7]


def test_a_doubled_carriage_return_is_no_gap():
    assert as_table(as_text(["mass\r\r", "1.5\r\r", "2\r\r", "4\r\r"])).n_rows == 3


def test_a_quoted_gap_at_the_end_of_a_single_column_is_a_row():
    assert as_table(as_text(["mass", "1.5", "2", "4", '""'])).kept.tolist() == [1, 1, 1, 0]


def test_a_row_of_dashes_under_the_header_is_no_record():
    table = as_table(as_text([HEADER, ",-,-,-", *RECORDS]))
    assert table.n_rows == len(RECORDS)
    assert table.notes == ("Skipped '-, -, -' above the data.",)


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["2207.1 G", "NA", "3 G", "4.5"], [2207.1, np.nan, 3, 4.5]),
        (["1,5\xa0°C", "-2,25\xa0°C", "7\xa0°C"], [1.5, -2.25, 7]),
        (["2 kg", "900 g", "3 kg"], None),
        (["1A", "2A", "3A"], None),
    ],
)
def test_one_unit_throughout_a_column_is_dropped(cells, expected):
    lines = ["n;amount", *(f"{n};{cell}" for n, cell in enumerate(cells))]
    assert_array_equal(read_table(as_text(lines))["amount"], expected or cells)
