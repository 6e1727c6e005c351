"""The names in a zip. Many tools leave unsaid which encoding they used."""

import struct
import unicodedata
import zlib
from collections.abc import Iterator
from contextlib import suppress
from zipfile import ZipInfo

_IS_UTF_8, _UNICODE_PATH = 0x800, 0x7075


def member_name(member: ZipInfo) -> str:
    # macOS stores an accent apart from its letter, and a document that names the file does not.
    return unicodedata.normalize("NFC", next(_readings(member), member.filename))


def _readings(member: ZipInfo) -> Iterator[str]:
    if member.flag_bits & _IS_UTF_8:
        return
    stored = member.orig_filename.partition("\0")[0].encode("cp437")
    for data in (*_unicode_paths(member.extra, stored), stored):
        with suppress(UnicodeError):
            yield data.decode()
    for encoding in ("cp437", "cp1252", "cp850"):  # the wrong one gives Greek or pieces of boxes
        name = stored.decode(encoding, "replace")
        if all(sign.isascii() or unicodedata.name(sign, "").startswith("LATIN") for sign in name):
            yield name


def _unicode_paths(extra: bytes, stored: bytes) -> Iterator[bytes]:
    """Info-ZIP and WinRAR add the name again, after a version and the first name's checksum."""
    while len(extra) >= 4:
        kind, size = struct.unpack("<HH", extra[:4])
        field, extra = extra[4 : 4 + size], extra[4 + size :]
        if kind == _UNICODE_PATH and field[1:5] == struct.pack("<I", zlib.crc32(stored)):
            yield field[5:].partition(b"\0")[0]
