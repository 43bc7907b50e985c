"""Write a file whole or not at all."""

import errno
import os
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

_drafts: set[str] = set()


def _is_stream(path: Path) -> bool:
    """Whether ``path`` is a pipe, a device or an open descriptor, which a new file must not replace."""
    descriptor = str(path).startswith(("/dev/stdout", "/dev/stderr", "/dev/fd/", "/proc/self/fd/"))
    return descriptor or (path.exists() and not path.is_file() and not path.is_dir())


def check_writable(path: Path, inputs: Iterable[Path] = ()) -> None:
    """Raise if ``replacing(path)`` is bound to fail, or would destroy one of the ``inputs``."""
    if path.is_dir():
        raise ValueError(f"cannot write {path}: it is a folder; name a file")
    if path.is_file() and any(given.exists() and path.samefile(given) for given in inputs):
        raise ValueError(f"cannot write {path}: it is one of the input files; choose another name")
    try:
        if path.exists() and not os.access(path, os.W_OK):
            raise PermissionError(errno.EACCES, "the file is read-only")
        if not _is_stream(path):
            tempfile.TemporaryFile(dir=Path(os.path.realpath(path)).parent).close()
    except OSError as error:
        cause = "its folder does not exist" if error.errno == errno.ENOENT else error.strerror
        raise OSError(f"cannot write {path}: {cause}") from None


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a draft path that takes the place of ``path`` only if the block ends without an error.

    A symbolic link stays a link, a file keeps its permissions, and a pipe or device is sent the bytes.
    """
    stream, target = _is_stream(path), Path(os.path.realpath(path))
    with tempfile.TemporaryDirectory(dir=None if stream else target.parent, prefix=".draft-") as folder:
        _drafts.add(folder)
        try:
            draft = Path(folder) / path.name
            yield draft
            with draft.open("r+b") as written:
                if stream:
                    with path.open("ab") as out:
                        shutil.copyfileobj(written, out)
                    return
                os.fsync(written.fileno())  # some file systems report a full disk only now
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            _drafts.discard(folder)


def discard_drafts() -> None:
    """Remove the unfinished drafts, before a process ends without unwinding."""
    for folder in list(_drafts):
        shutil.rmtree(folder, ignore_errors=True)
