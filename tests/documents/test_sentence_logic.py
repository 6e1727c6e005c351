"""A formula is judged as its sentence means it: as a claim, a case, an alternative or a subject."""

from pathlib import Path

import pytest

from symbolic_pac.documents import check_text

LISTED = Path(__file__).with_name("sentences.txt").read_text(encoding="utf-8").splitlines()


def listed(label):
    return [line[6:].replace("⏎", "\n") for line in LISTED if line.startswith(label)]


def claims(text):
    return [step.verdict for step in check_text(text, "tex").steps if step.verdict != "given"]


@pytest.mark.parametrize("text", listed("fair"))
def test_what_is_not_claimed_of_all_values_is_not_flagged(text):
    assert not check_text(text, "tex").mistakes


@pytest.mark.parametrize("text", listed("false"))
def test_what_is_not_assumed_proves_nothing(text):
    assert claims(text)[-1:] != ["proved"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (r"So $x^2 \le x$ and $x^3 \le x$ for $0 < x < 1$.", "proved proved"),
        (r"So $x^2 \le x$ and $x^3 \le x$ for $x > 1$.", "refuted refuted"),
        (r"So $x^2 \ge x$ if $x \ge 1$, and $x^2 \le x$ if $0 \le x \le 1$.", "proved proved"),
        (r"So $x^2 \ge x$ if $x \ge 1$, and $x^2 \ge x$ if $0 \le x \le 1$.", "proved refuted"),
        (r"Suppose $x \ge 1$ or $x \le 0$. Then $x^2 \ge x$.", "proved"),
        (r"For $n = 1$ and $n = 20$ we have $n^3 \le 2^n$.", "proved"),
        (r"Suppose $f(x) = x$ for all $x$. Then $f(2x) = 2x$.", "proved"),
    ],
)
def test_each_claim_is_judged_under_its_own_conditions(text, expected):
    assert claims(text) == expected.split()
