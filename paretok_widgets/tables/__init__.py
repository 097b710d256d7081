"""Data in and out: from whatever the user has to a `Table`, and back to a labelled file.

files (delimited, layout, tidying) or memory → Cells → numerals → columns → Table → export
"""

from .export import check_destination, labelled_csv, write_file, write_labels
from .files import Upload, sheet_names
from .table import Table, as_table, read_table

__all__ = [
    "Table",
    "Upload",
    "as_table",
    "check_destination",
    "labelled_csv",
    "read_table",
    "sheet_names",
    "write_file",
    "write_labels",
]
