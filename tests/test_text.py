import pytest

from symbolic_pac.text import decode

WESTERN = ["é", "José", "½ < 1", "x² >= 0\r\n", "“a” – b × 2 €", '<meta charset="koi8-r"> ñ']


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize("text", WESTERN)
def test_short_western_text_comes_back(text, encoding):
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_any_script_comes_back_from_unicode(encoding):
    assert decode("따라서 ε ≤ 1".encode(encoding)) == "따라서 ε ≤ 1"


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf_16_needs_no_mark(encoding):
    assert decode("Solución: ε ≤ 1".encode(encoding)) == "Solución: ε ≤ 1"


def test_no_bytes_are_refused(caplog):
    assert decode(b"") == ""
    assert not caplog.records
    assert decode(b"\x81\xe9") == "\x81é"


def test_a_named_encoding_comes_first():
    assert decode("따라서".encode("cp949"), "cp949") == "따라서"
