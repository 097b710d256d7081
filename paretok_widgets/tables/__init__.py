"""Data in and out: from whatever the user has to a `Table`, and back to a labelled file.

In: files or memory → Cells → numerals → columns → choosing → Table → export
"""

from .destination import check_destination, write_file
from .export import export_format, export_labels, write_labels
from .files import Upload, sheet_names
from .table import Table, as_table, matching_values, read_table

__all__ = [
    "Table",
    "Upload",
    "as_table",
    "check_destination",
    "export_format",
    "export_labels",
    "matching_values",
    "read_table",
    "sheet_names",
    "write_file",
    "write_labels",
]
