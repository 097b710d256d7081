"""The largest inputs accepted. Each is checked before the memory for it is taken."""

import numpy as np

MAX_ROWS = 10_000_000
MAX_COLUMNS = 50_000
MAX_SPARSE_ROWS = 3_000_000  # as their components are dense
MAX_SPARSE_COLUMNS = 2**20  # as many as scikit-learn's HashingVectorizer makes
MAX_CELLS = 200_000_000
"""Of a sparse table, only the stored values count."""
MAX_FILE_BYTES = 2_000_000_000
"""For a file on disk, and for what a workbook or parquet file unpacks to."""
MAX_SIMULATIONS = 100_000
LARGEST = 1e100  # of a value, so that its square is far from overflowing


def check_shape(n_rows: int, n_columns: int) -> None:
    """Refuse a table with too many rows, columns or cells."""
    _check_counts(
        (n_rows, MAX_ROWS, "rows"),
        (n_columns, MAX_COLUMNS, "columns"),
        (n_rows * n_columns, MAX_CELLS, "cells"),
    )


def check_sparse(n_rows: int, n_columns: int, n_stored: int) -> None:
    """Refuse a sparse table with too many rows, columns or stored values."""
    _check_counts(
        (n_rows, MAX_SPARSE_ROWS, "rows"),
        (n_columns, MAX_SPARSE_COLUMNS, "columns"),
        (n_stored, MAX_CELLS, "stored values"),
    )


def _check_counts(*counts: tuple[int, int, str]) -> None:
    for count, limit, unit in counts:
        if count > limit:
            raise ValueError(
                f"The table has too many {unit}; the limit is {limit:,}. "
                "Use a sample of the rows or fewer columns."
            )


def check_magnitude(values: np.ndarray) -> None:
    """Refuse numbers whose squares would overflow or vanish."""
    size = max(np.nanmax(values), -np.nanmin(values))
    if size and not 1 / LARGEST <= size <= LARGEST:
        raise ValueError(
            f"The largest value is of size {size:.3g}; distances can be measured from 1e-100 to "
            "1e100. Rescale the data, or remove placeholder values."
        )


def check_bytes(n_bytes: int, subject: str = "The file") -> None:
    """Refuse a file that is too large."""
    if n_bytes > MAX_FILE_BYTES:
        raise ValueError(
            f"{subject} takes {n_bytes / 1e6:,.0f} MB; the limit is "
            f"{MAX_FILE_BYTES / 1e6:,.0f} MB. Use a sample of the rows or fewer columns."
        )
