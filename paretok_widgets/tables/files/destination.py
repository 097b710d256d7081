"""Files that are written whole or not at all, and never over an input."""

import os
import shutil
import tempfile
from pathlib import Path

PathLike = str | os.PathLike[str]

# A frame does not carry its origin through a merge or to_numpy, so the process remembers it.
_inputs: set[Path] = set()
_outputs: set[tuple[int, ...]] = set()


def remember_input(path: Path) -> None:
    _inputs.add(path)


def _version(path: Path) -> tuple[int, ...]:
    status = path.stat()
    return status.st_dev, status.st_ino, status.st_mtime_ns, status.st_size


def _is_input(target: Path, protect: PathLike | None) -> bool:
    """Whether it is `protect` or another file that was read. Reading an export back is exempt."""
    inputs = [] if _version(target) in _outputs else list(_inputs)
    if protect:
        inputs.append(Path(protect).expanduser())
    return any(os.path.exists(path) and target.samefile(path) for path in inputs)  # noqa: PTH110


def check_destination(
    path: PathLike, protect: PathLike | None = None, endings: tuple[str, ...] = ()
) -> Path:
    """The real path to write to, unless it is unwritable or is an input under any name.

    If there are `endings`, the name must have one of them.
    """
    target = Path(os.path.realpath(Path(path).expanduser()))
    problem = None
    try:
        if not target.parent.is_dir():
            problem = "Its folder does not exist"
        elif target.exists() and not target.is_file():
            problem = "It is a folder or a device, not a file"
        elif target.exists() and _is_input(target, protect):
            problem = "It is an input file, which is never overwritten"
        elif not all(os.access(p, os.W_OK) for p in (target.parent, target) if p.exists()):
            problem = "Permission denied"
        elif endings and Path(path).suffix.lower() not in endings:
            problem = f"Choose a name ending in {' or '.join(endings)}"
    except OSError as error:
        problem = error.strerror
    if problem:
        raise ValueError(f"Cannot write {os.fspath(path)!r}. {problem}.")
    return target


def write_file(path: PathLike, content: bytes, protect: PathLike | None = None) -> None:
    """Replace `path` in one step, so that a failure leaves what was there before."""
    target = check_destination(path, protect)
    try:
        with tempfile.TemporaryDirectory(prefix=".paretok-", dir=target.parent) as folder:
            draft = Path(folder, "draft")
            with draft.open("wb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
        _outputs.add(_version(target))
    except OSError as error:
        raise ValueError(f"Cannot write {os.fspath(path)!r}. {error.strerror}.") from error
