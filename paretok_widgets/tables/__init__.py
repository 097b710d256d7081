"""Data in and out: from whatever the user has to a `Table`, and back to a labelled file.

files or memory → Cells → columns → features → Table → export
"""

from .building import as_table, read_table
from .export import export_format, export_labels, write_labels
from .files.destination import check_destination, write_file
from .files.reading import Upload, sheet_names
from .schema import Schema
from .table import Table

__all__ = [
    "Schema",
    "Table",
    "Upload",
    "as_table",
    "check_destination",
    "export_format",
    "export_labels",
    "read_table",
    "sheet_names",
    "write_file",
    "write_labels",
]
