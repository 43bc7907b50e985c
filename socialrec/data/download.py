"""Bring a dataset's file into the cache, verified and whole."""

import hashlib
import os
import zipfile
from dataclasses import dataclass
from pathlib import Path

import pooch
import requests

from socialrec.files import replacing


class DataError(OSError):
    """A dataset's file is missing or damaged. The message says where to get it."""


@dataclass(frozen=True)
class Remote:
    """A published file.

    ``check`` is ``kind:value``, where the kind is sha256, md5, git (a blob id) or lines (a count).
    If ``archive`` is set, the address holds a zip file that passes that check and has this file in it.
    """

    path: str
    url: str
    check: str
    archive: str | None = None

    @property
    def local(self) -> Path:
        return data_folder() / self.path


def data_folder() -> Path:
    """The folder named by ``SOCIALREC_DATA``, or else the user's cache."""
    return Path(os.environ.get("SOCIALREC_DATA") or pooch.os_cache("socialrec") / "data").expanduser()


def _passes(path: Path, check: str) -> bool:
    kind, expected = check.split(":")
    if kind == "lines":
        return len(path.read_bytes().splitlines()) == int(expected)
    if kind == "git":
        content = path.read_bytes()
        return hashlib.sha1(b"blob %d\0" % len(content) + content).hexdigest() == expected
    return pooch.file_hash(str(path), kind) == expected


def _download(remote: Remote) -> None:
    remote.local.parent.mkdir(parents=True, exist_ok=True)
    with replacing(remote.local) as draft:
        pooch.HTTPDownloader(timeout=30, chunk_size=2**16)(remote.url, str(draft), None)
        if remote.archive:
            if not _passes(draft, remote.archive):
                raise DataError("the archive fails its checksum")
            with zipfile.ZipFile(draft) as archive:
                content = archive.read(remote.local.name)
            draft.write_bytes(content)
        if not _passes(draft, remote.check):
            raise DataError("the file fails its checksum")


def _cause(error: OSError) -> str:
    if isinstance(error, requests.ConnectionError | requests.Timeout):
        return "no connection"
    if isinstance(error, requests.exceptions.ChunkedEncodingError):
        return "the transfer was cut short"
    return str(error)


def obtain(remote: Remote) -> Path:
    """The verified local copy of ``remote``, downloaded first if there is none."""
    name, folder = remote.local.name, remote.local.parent
    inside = f"{name} from the archive " if remote.archive else ""
    advice = f"Get {inside}{remote.url} and put it in the folder {folder} as {name}."
    if not remote.local.exists():
        try:
            _download(remote)
        except OSError as error:
            raise DataError(f"Could not download {remote.path} ({_cause(error)}). {advice}") from None
    elif not _passes(remote.local, remote.check):
        raise DataError(f"{remote.local} is not the published file: it fails its checksum. {advice}")
    return remote.local
