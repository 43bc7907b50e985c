"""From a file, compressed or not, to its text."""

import bz2
import codecs
import gzip
import io
import lzma
import re
import tarfile
import zipfile
import zlib
from pathlib import Path
from typing import Any

from bs4 import UnicodeDammit

from socialrec.checks import check_memory

MAX_BYTES = 2 * 10**9  # of one file, unpacked
WAY_OUT = "Export fewer rows, or only the ids and the rating."

# Western text has no such runs. Another code page has them, and so has UTF-8 that holds a broken byte.
_NOT_WESTERN = re.compile(rb"[\x80-\xff]{3}|[\xc2-\xc5][\x80-\xbf]")


def _check_size(size: int, path: Path) -> None:
    if size > MAX_BYTES:
        raise ValueError(f"{path} holds more than the limit of {MAX_BYTES / 1e9:g} GB. {WAY_OUT}")
    check_memory(5 * size, f"Reading {size / 1e6:,.0f} MB of {path}", WAY_OUT)


def _drain(stream: Any, path: Path) -> bytes:
    whole = io.BytesIO()
    with stream:
        while chunk := stream.read(2**23):
            whole.write(chunk)
            _check_size(whole.tell(), path)
    return whole.getvalue()


def _only(names: list[str], path: Path) -> str:
    if "xl/workbook.xml" in names or "content.xml" in names:
        raise ValueError(f"{path} is a spreadsheet; save the sheet as CSV")
    names = [name for name in names if not name.endswith("/") and not Path(name).name.startswith(".")]
    if len(names) != 1:
        raise ValueError(f"{path} is an archive of {len(names)} files; unpack it and name one")
    return names[0]


def contents(path: Path) -> bytes:
    """The bytes of a file or pipe, out of any gzip, bzip2, xz, zip or tar wrapping, whatever its name."""
    _check_size(path.stat().st_size, path)
    raw = _drain(path.open("rb"), path)
    try:
        for magic, module in ((rb"\x1f\x8b", gzip), (rb"BZh\d1AY", bz2), (rb"\xfd7zXZ", lzma)):
            if re.match(magic, raw):
                raw = _drain(module.open(io.BytesIO(raw)), path)
        if raw.startswith(b"PK\x03\x04"):
            with zipfile.ZipFile(io.BytesIO(raw)) as archive:
                raw = _drain(archive.open(_only(archive.namelist(), path)), path)
        elif raw[257:263] in (b"ustar\0", b"ustar ") and b"\0" in raw[:257]:
            with tarfile.open(fileobj=io.BytesIO(raw)) as tar:
                name = _only([member.name for member in tar if member.isfile()], path)
                raw = _drain(tar.extractfile(name), path)
    except (
        OSError,
        EOFError,
        RuntimeError,
        zlib.error,
        lzma.LZMAError,
        zipfile.error,
        tarfile.TarError,
    ) as e:
        raise ValueError(f"{path} cannot be unpacked, and may be cut short: {e}") from None
    if raw.startswith(b"\xd0\xcf\x11\xe0"):
        raise ValueError(f"{path} is a spreadsheet; save the sheet as CSV")
    return raw


def line_at(raw: bytes, offset: int) -> int:
    """The number of the line that holds a byte."""
    return 1 + max(raw.count(b"\n", 0, offset), raw.count(b"\r", 0, offset))


def as_utf8(raw: bytes, path: Path, encoding: str | None, option: str) -> bytes:
    """The text in UTF-8, with plain line ends. Unicode and Excel's Western code page need no ``encoding``."""

    def unclear(where: bytes, offset: int) -> ValueError:
        return ValueError(
            f"{path}, line {line_at(where, offset)}: this is not {encoding or 'UTF-8 or Western'} text. "
            f"Name its encoding with {option}, such as cp1251, gbk or utf-16-le"
        )

    if raw in (b"", codecs.BOM_UTF8, codecs.BOM_UTF16_LE):
        raise ValueError(f"{path} is empty")
    if encoding:
        try:
            text = raw.decode(encoding)
        except LookupError:
            raise ValueError(f"{option}: there is no encoding called {encoding!r}") from None
        except UnicodeDecodeError as error:
            raise unclear(raw, error.start) from None
    else:
        decoded = UnicodeDammit(raw, user_encodings=["utf-8", "cp1252"])
        text, used = decoded.unicode_markup or "", decoded.original_encoding or "utf-8"
        if decoded.contains_replacement_characters or not used.startswith("utf"):
            doubt = _NOT_WESTERN.search(raw)
            if doubt or used != "cp1252":
                first = doubt or re.search(rb"[\x80-\xff]", raw)
                raise unclear(raw, first.start() if first else 0)
    # Files that were joined end to end carry a byte-order mark each.
    clean = text.replace("\ufeff", "").encode().replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    if (offset := clean.find(b"\0")) >= 0:
        raise ValueError(
            f"{path}, line {line_at(clean, offset)}: a zero byte, so the file is damaged or not text. "
            f"If it is UTF-16, give utf-16-le to {option}"
        )
    return clean
