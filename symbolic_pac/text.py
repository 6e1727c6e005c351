"""Bytes into text, for every file that a user hands in."""


def decode(data: bytes, encoding: str = "utf-8") -> str:
    """By its byte order mark, else as `encoding` if that fits, else as Windows-1252 or Latin-1.

    The mark is dropped, and line endings stay as they are.
    """
    from bs4.dammit import UnicodeDammit  # slow to import, and most commands read no file

    return UnicodeDammit(data, user_encodings=[encoding, "cp1252", "latin-1"]).unicode_markup or ""
