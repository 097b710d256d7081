"""One JSON document and some arrays in a zip file. Reading it runs no code."""

import io
import json
import zipfile
from math import prod
from pathlib import Path
from typing import Any

import numpy as np
from numpy.lib import format as npy

from ..limits import MAX_FILE_BYTES

_DOCUMENT = "model.json"
_LONGEST_DOCUMENT = 100_000_000


def pack(document: dict[str, Any], arrays: dict[str, np.ndarray]) -> bytes:
    """Return the file. The same content always gives the same bytes."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.writestr(
            zipfile.ZipInfo(_DOCUMENT), json.dumps(document, indent=1, allow_nan=False)
        )
        for name, array in arrays.items():
            member = io.BytesIO()
            stored = np.ascontiguousarray(array, "<f8" if array.dtype.kind == "f" else "<i4")
            npy.write_array(member, stored, version=(1, 0))
            archive.writestr(zipfile.ZipInfo(f"{name}.npy"), member.getvalue())
    if buffer.tell() > MAX_FILE_BYTES:
        raise ValueError(f"The model would take over {MAX_FILE_BYTES / 1e6:,.0f} MB, the limit.")
    return buffer.getvalue()


class Archive:
    """Reads the members of an open file. Each has a checksum, which reading it verifies."""

    def __init__(self, archive: zipfile.ZipFile, path: Path) -> None:
        members = archive.infolist()
        # With nothing compressed and nothing shared, no file unpacks to more than its own size.
        if any(member.compress_type != zipfile.ZIP_STORED for member in members):
            raise ValueError("its parts are compressed")
        if sum(member.file_size for member in members) > path.stat().st_size:
            raise ValueError("its parts claim more bytes than it has")
        self._archive = archive
        self.added: dict[str, np.ndarray] = {}  # arrays that an older version lacks

    def document(self) -> Any:
        if self._archive.getinfo(_DOCUMENT).file_size > _LONGEST_DOCUMENT:
            raise ValueError(f"{_DOCUMENT} is too long")
        return json.loads(self._archive.read(_DOCUMENT))

    def array(self, name: str, dtype: str, *shape: int | None) -> np.ndarray:
        """Return a read-only array of the `dtype` and `shape` expected. None is any length."""
        if name in self.added:
            return self.added[name]
        content = self._archive.read(f"{name}.npy")
        member = io.BytesIO(content)
        npy.read_magic(member)
        found, by_column, kind = npy.read_array_header_1_0(member)
        fits = len(found) == len(shape) and all(
            length > 0 and wanted in (None, length)
            for length, wanted in zip(found, shape, strict=True)
        )
        if kind != dtype or by_column or not fits:
            raise ValueError(f"{name} has the wrong type or shape")
        if prod(found) * kind.itemsize != len(content) - member.tell():
            raise ValueError(f"{name} has the wrong length")
        return np.frombuffer(content, kind, offset=member.tell()).reshape(found)
