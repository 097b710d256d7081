"""Delimited text as people save it gives the clean file's numbers, or a message."""

import io
import re

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from numpy.testing import assert_array_equal

from paretok_widgets.tables import Upload, as_table, read_table

VALUES = [[1234.5, 0.25], [-20.75, 3.0], [5.0, 4.5], [60000.0, -1.125]]
HEADER = "name,größe,peso\n"
BODY = "José,1234.5,0.25\nZoë,-20.75,3\nAna,5,4.5\nLi Na,60000,-1.125\n"
CLEAN = HEADER + BODY
EUROPEAN = CLEAN.replace(",", ";").replace(".", ",")


def upload(text, encoding="utf-8"):
    return Upload("data.csv", text.encode(encoding))


SAVED = {
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "no final newline": CLEAN.strip(),
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", "|"),
    "padded": CLEAN.replace(",", " , "),
    "aligned": CLEAN.replace("Li Na", '"Li Na"').replace(",", "   ").replace("\n", " \n  "),
    "lined up with tabs": "Survey\t2024\n\n"
    + re.sub(r"\b(\w{1,4}),", r"\1,,", CLEAN).replace(",", "\t"),
    "decimal commas": EUROPEAN,
    "thousands points": EUROPEAN.replace("1234", "1.234").replace("60000", "60.000"),
    "thousands spaces": EUROPEAN.replace("1234", "1\u00a0234").replace("60000", "60\u202f000"),
    "thousands commas": CLEAN.replace("1234.5", '"1,234.5"').replace("60000", '"60,000"'),
    "quoted": "\n".join('"' + line.replace(",", '","') + '"' for line in CLEAN.splitlines()),
    "quoted decimal commas": "\n".join(
        '"' + line.replace(";", '","') + '"' for line in EUROPEAN.splitlines()
    ),
    "one decimal comma": CLEAN.replace(",4.5", ',"4,5"'),
    "accounting": CLEAN.replace("-20.75", "($20.75)").replace("-1.125", "1.125-"),
    "typography": CLEAN.replace("-", "−").replace(",5,", ",\uff15,").replace("0.25", "25 %"),
    "blank rows": "\n" + CLEAN.replace("\nAna", "\n\n,,\n  \nAna") + ",,\n\n",
    "title": "Survey, spring 2024\nRows,4\n\n" + CLEAN,
    "padded title": "Survey;;\n;;\n" + EUROPEAN,
    "sep line": "sep=;\n" + EUROPEAN,
    "code fence": f"```csv\n{CLEAN}```\n",
    "group names": ",body,\n" + CLEAN,
    "units": HEADER + ",cm,kg\n" + BODY,
    "trailing delimiters": HEADER + BODY.replace("\n", ",\n"),
    "repeated header": CLEAN.replace("Ana", HEADER + "Ana"),
    "total and remark": CLEAN + "Total,61218.75,6.625\n\nSource: our survey\n",
    "row names from R": CLEAN.removeprefix("name,"),
    "line break in a cell": CLEAN.replace("Li Na", '"Li\nNa"'),
    "padded with NUL": CLEAN.replace("Ana", "Ana\0"),
}


@pytest.mark.parametrize("form", SAVED)
def test_a_saved_form_gives_the_clean_table(form):
    table = as_table(upload(SAVED[form]))
    assert table.columns == ("größe", "peso")
    assert table.n_rows == 4
    assert_array_equal(table.values, VALUES)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_encodings(encoding):
    expected = pd.read_csv(io.StringIO(CLEAN))
    pd.testing.assert_frame_equal(read_table(upload(CLEAN, encoding)), expected, check_dtype=False)


@pytest.mark.parametrize(
    ("text", "columns", "values"),
    [
        ("1,2\n7,4\n5,9\n", ["x0", "x1"], [[1, 2], [7, 4], [5, 9]]),
        ("0,1\n1,1\n1,0\n", ["x0", "x1"], [[0, 1], [1, 1], [1, 0]]),
        ("1,5 2,5\n7,5 4,5\n", ["x0", "x1"], [[1.5, 2.5], [7.5, 4.5]]),
        ("1,5;2,5\n7,5;4,5\n", ["x0", "x1"], [[1.5, 2.5], [7.5, 4.5]]),
        ("mass\n1,5\n7\n2,25\n", ["mass"], [[1.5], [7], [2.25]]),
        ("Title\nx,y\n10,20\n30,45\n", ["x", "y"], [[10, 20], [30, 45]]),
        ("# x y\n1e0 2e0\n3e0 4e0\n", ["x", "y"], [[1, 2], [3, 4]]),
        ("0,1\n1.5,2.5\n3.5,4.5\n", ["0", "1"], [[1.5, 2.5], [3.5, 4.5]]),
        ("2010,2020,2021\n5,6,9\n7,1,2\n", ["2010", "2020", "2021"], [[5, 6, 9], [7, 1, 2]]),
        (",0,1\n0,5,6\n1,7,8\n", ["Unnamed: 0", "0", "1"], [[0, 5, 6], [1, 7, 8]]),
        (",0\n0,5\n1,7\n", ["Unnamed: 0", "0"], [[0, 5], [1, 7]]),
        (",v\n0,5\n1,7\n", ["Unnamed: 0", "v"], [[0, 5], [1, 7]]),
        ("Year:,2024\nx,y\n1,2\n3,5\n", ["x", "y"], [[1, 2], [3, 5]]),
        ("1,5\n3,05\n", ["x0"], [[1.5], [3.05]]),
        ("Report, 2024\n\n1;2,5\n3;4,5\n", ["x0", "x1"], [[1, 2.5], [3, 4.5]]),
        ("My own data\n\nx y\n1 2\n3 5\n", ["x", "y"], [[1, 2], [3, 5]]),
        ("Na\n1.5\n2.5\n", ["Na"], [[1.5], [2.5]]),
        ("x,y\nNA,NA\n1,2\n3,4\n", ["x", "y"], [[np.nan] * 2, [1, 2], [3, 4]]),
        ("x,y\n1,2\n3\n5,6\n", ["x", "y"], [[1, 2], [3, np.nan], [5, 6]]),
        ("x\ty\n\t2\n3\t4\n5\t6\n", ["x", "y"], [[np.nan, 2], [3, 4], [5, 6]]),
        ("length\twidth\n1\t\t2\n3\t\t5\n", ["length", "width"], [[1, 2], [3, 5]]),
        ("x\t\ty\n1.2345678\t2\n3\t\t5\n", ["x", "y"], [[1.2345678, 2], [3, 5]]),
        ("x\ty\tz\n1\t\t2\n3\t4\n", ["x", "y", "z"], [[1, np.nan, 2], [3, 4, np.nan]]),
        ("1,5\n7\n2,25\n", ["x0"], [[1.5], [7], [2.25]]),
        ("x;y\n1.234;0,5\n2.500;1\n", ["x", "y"], [[1234, 0.5], [2500, 1]]),
        ("x,y\n1.234,5\n2.500,1\n", ["x", "y"], [[1.234, 5], [2.5, 1]]),
    ],
)
def test_delimiter_and_header_are_told_from_the_data(text, columns, values):
    frame = read_table(upload(text))
    assert frame.columns.tolist() == columns
    assert_array_equal(frame, values)


@pytest.mark.parametrize("gap", ["", "NA", "n/a", "-", "?", "NaN", "null", "#N/A", "#DIV/0!"])
def test_ways_of_saying_missing(gap):
    table = as_table(upload(CLEAN.replace(",4.5", f",{gap}")))
    assert table.kept.tolist() == [True, True, False, True]
    assert table.notes == ()


@pytest.mark.parametrize("header", ["", "a,b\n"])
@pytest.mark.parametrize("typo", ["2.S", "about 2", "10²"])
def test_a_typo_in_the_first_row_is_named_and_keeps_its_column(header, typo):
    source = upload(f"{header}1.5,{typo}\n3.5,4\n5.5,7\n8.5,9\n")
    table = as_table(source)
    assert table.values.tolist() == [[3.5, 4], [5.5, 7], [8.5, 9]]
    assert f"{typo!r} in data row 1" in table.notes[0]
    assert read_table(source).iloc[0, 1] == typo


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize("word", ["€", "°C", "São João"])
def test_a_lone_accent_among_numbers_survives(encoding, word):
    text = "x,s\n" + "1.5,abcd\n" * 3 + f"2.5,{word}\n1.5,abcd\n"
    assert read_table(upload(text, encoding)).s[3] == word


def test_a_stated_decimal_comma_is_not_a_delimiter():
    assert read_table(upload("1,5\n7,25\n"), decimal=",").x0.tolist() == [1.5, 7.25]


def test_an_ambiguous_mark_is_asked_for():
    source = upload("x;y\n1,234;5\n2,500;7\n")
    with pytest.raises(ValueError, match=r"'x', '1,234' could mean 1\.234 or 1234"):
        read_table(source)
    assert read_table(source, decimal=",")["x"].tolist() == [1.234, 2.5]
    assert read_table(source, decimal=".")["x"].tolist() == [1234, 2500]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "empty"),
        ("\n \n", "empty"),
        (HEADER, "empty"),
        ("a,b\nu,v\nw,x\ny,z\n", r"no column of numbers.*'a' \(row names\), 'b'"),
        (CLEAN.replace(",4.5", ",4,5"), "Line 4 has 4 cells, but the table has 3"),
        (CLEAN.replace("Zoë", '"Zoë'), "Line 3 has an unmatched quote"),
        ("x,s\n" + "1.5,a\n" * 200 + '2.5,"b\n' + "3.5,c\n" * 9, "Line 202 has an unmatched quote"),
        ("x,y\n" + "1,5,2,5\n" * 5, "Line 2 has 4 cells"),
        ("x\ty\tz\n1\t\t2\t3\n4\t\t\t5\n6\t7\t8\n", "Line 3 is lined up with tabs, but lacks"),
        ('{"x": [1, 2, 3]}', "JSON"),
        ("\x00\x01\x02\x03" * 50, "not text"),
    ],
)
def test_unreadable_text_is_refused_with_its_cause(text, message):
    with pytest.raises(ValueError, match=message):
        as_table(upload(text))


@settings(derandomize=True, deadline=None, max_examples=100)
@given(
    arrays(float, st.tuples(st.integers(3, 8), st.integers(1, 4)), elements=st.floats(-1e9, 1e9)),
    st.sampled_from([(",", "."), (";", ","), (";", "."), ("\t", ","), (" ", "."), (" ", ",")]),
    st.sampled_from(["", "A title\n\n"]),
)
def test_what_pandas_writes_is_read_back_exactly(values, style, title):
    frame = pd.DataFrame(values).add_prefix("v")
    text = frame.to_csv(index=False, sep=style[0], decimal=style[1], float_format="%.17e")
    pd.testing.assert_frame_equal(read_table(upload(title + text)), frame, check_dtype=False)


@settings(derandomize=True, deadline=None, max_examples=300)
@given(
    st.lists(
        st.sampled_from([*',,;\t "\n\n\n-.#%a01é', "1.5", "NA", "3,4\n", "Total"]), max_size=40
    )
)
def test_any_text_gives_finite_numbers_or_a_message_of_ours(pieces):
    try:
        table = as_table(upload("".join(pieces)))
    except ValueError as error:
        assert type(error) is ValueError
        assert str(error).endswith(".")
    else:
        assert np.isfinite(table.values).all()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("name", ["€", "été", "°C", "½", "charset=cp1252 é"])
def test_the_first_letters_do_not_sway_the_encoding(encoding, name):
    assert read_table(upload(f"{name},y\n1,2\n3,4\n5,7\n", encoding)).columns[0] == name


@pytest.mark.parametrize("second", ["Name,Height,Weight,Age", "Name" + ",Response" * 12])
def test_a_second_header_row_is_no_record(second):
    width = second.count(",")
    numbers = np.random.default_rng(0).normal(size=(9, width)).round(3)
    lines = [f"Person{'abcdefghi'[i]},{','.join(map(str, row))}" for i, row in enumerate(numbers)]
    table = as_table(
        upload("\n".join(["who" + "".join(f",q{i}" for i in range(width)), second, *lines]))
    )
    assert table.values.tolist() == numbers.tolist() and table.n_rows == 9 and len(table.notes) == 1


def test_names_and_addresses_are_not_split_at_their_spaces():
    source = upload(
        "name,address\n" + "".join(f"First Last{i},{i * 7} High Street\n" for i in range(20))
    )
    assert list(read_table(source)) == ["name", "address"]
    with pytest.raises(ValueError, match="no column of numbers"):
        as_table(source)


def test_an_encoding_can_be_named_and_the_refusal_says_so():
    source = upload("名前,長さ\n東京、港,1.5\n大阪,2.5\n京都,4\n", "shift_jis")
    assert read_table(source, encoding="shift_jis")["名前"][0] == "東京、港"
    for encoding, message in {"ascii": "not in the encoding", "sjs": "no text encoding"}.items():
        with pytest.raises(ValueError, match=message):
            read_table(source, encoding=encoding)
    with pytest.raises(ValueError, match="--encoding shift_jis"):
        read_table(upload("a,b\n\uff1d,1.5\n", "shift_jis"))


@pytest.mark.parametrize("sign", ["", "$"])
def test_a_file_that_arrow_reads_in_several_chunks(sign):
    cents = np.random.default_rng(0).integers(10**12, size=(120_000, 10)) + 10**12
    text = "\n".join(",".join(f"{sign}{cell}.25" for cell in row) for row in cents.tolist())
    table = read_table(Upload("large.csv", f"a,b,c,d,e,f,g,h,i,j\n{text}".encode()))
    assert_array_equal(table.to_numpy(), cents + 0.25)
