"""The largest inputs accepted. Each is checked before the memory for it is taken."""

MAX_ROWS = 10_000_000
MAX_COLUMNS = 50_000
MAX_CELLS = 200_000_000
MAX_FILE_BYTES = 2_000_000_000
"""For a file on disk, and for what a workbook or parquet file unpacks to."""
MAX_SIMULATIONS = 100_000


def check_shape(n_rows: int, n_columns: int) -> None:
    """Refuse a table with too many rows, columns or cells."""
    for count, limit, unit in (
        (n_rows, MAX_ROWS, "rows"),
        (n_columns, MAX_COLUMNS, "columns"),
        (n_rows * n_columns, MAX_CELLS, "cells"),
    ):
        if count > limit:
            raise ValueError(
                f"The table has too many {unit}; the limit is {limit:,}. "
                "Use a sample of the rows or fewer columns."
            )


def check_bytes(n_bytes: int, subject: str = "The file") -> None:
    """Refuse a file that is too large."""
    if n_bytes > MAX_FILE_BYTES:
        raise ValueError(
            f"{subject} takes {n_bytes / 1e6:,.0f} MB; the limit is "
            f"{MAX_FILE_BYTES / 1e6:,.0f} MB. Use a sample of the rows or fewer columns."
        )
