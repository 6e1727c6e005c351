"""Every report marks what rests on a reading, and only the marker sees a mere suspicion."""

import csv
import json
from pathlib import Path

import pytest
from bs4 import BeautifulSoup

from symbolic_pac.documents import check_file
from symbolic_pac.reports.requests import requests

OPENING = "Let $x$ be idempotent.\n"
HUNCH = "<b>A hunch</b>"
WORK = {
    "ada": ("Then $x^2 + x = 2x$.", []),
    "bob": ("Then $x^2 + x = 3x$.", [{"at": "2", "suspicion": "The factor is 2."}]),
    "cyd": ("Then $x^3 + x = 2x$.", [{"at": "2", "suspicion": HUNCH}]),
}


@pytest.fixture(autouse=True)
def course(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for folder in ("class", "answers"):
        Path(folder).mkdir()
    for name, (text, steps) in WORK.items():
        Path(f"class/{name}.tex").write_text(OPENING + text)
        (request,) = requests(check_file(f"class/{name}.tex"))
        said = {"says": r"$x \in \{0, 1\}$", "quote": "be idempotent"}
        passages = [{"lines": [1, 2], "declarations": [said]}]
        answer = {"version": 1, "document": request.document, "passages": passages, "steps": steps}
        Path(f"answers/{name}.json").write_text(json.dumps(answer))


@pytest.fixture
def shown(pac):
    def run(name, form, *words):
        done = pac("check", f"class/{name}.tex", "--readings", "answers", "--format", form, *words)
        assert done.returncode == (name == "bob")
        return BeautifulSoup(done.stdout, "html.parser").text if form == "html" else done.stdout

    return run


@pytest.mark.parametrize("form", ["text", "html", "csv", "feedback", "editor", "github"])
def test_a_flag_shows_the_declarations_that_it_rests_on(shown, form):
    text = shown("bob", form)
    assert "rests on a reading" in text
    assert r"$x \in \{0, 1\}$" in text
    assert "be idempotent" in text.partition("rests on a reading")[2]


@pytest.mark.parametrize(
    ("form", "words", "mark"),
    [
        ("text", [], "1 of these rests on a reading"),
        ("text", ["-v"], "follows (on a reading)"),
        ("html", [], "follows · line 2 · on a reading"),
        ("feedback", [], "line 2 (on a reading)"),
    ],
)
def test_an_accepted_step_is_marked(shown, form, words, mark):
    assert mark in shown("ada", form, *words)


def test_json_has_declarations_and_suspicions(shown):
    ada, bob, cyd = (json.loads(shown(name, "json"))["files"][0] for name in WORK)
    last = [each["steps"][-1] for each in (ada, bob, cyd)]
    assert [each["verdict"] for each in last] == ["follows", "refuted", "undecided"]
    assert ["be idempotent" in str(each.get("declarations")) for each in last] == [1, 1, 0]
    assert (bob["suspicions"], [each["message"] for each in cyd["suspicions"]]) == ([], [HUNCH])


@pytest.mark.parametrize("form", ["text", "html", "editor", "github"])
def test_a_suspicion_is_shown_as_unconfirmed(shown, form):
    text = shown("cyd", form)
    assert f"which is not confirmed: {HUNCH}" in text
    assert "error" not in text


def test_a_suspicion_leaves_no_trace_in_feedback(pac, shown):
    assert shown("cyd", "feedback") == pac("check", "class/cyd.tex", "--format", "feedback").stdout


def test_the_reports_of_a_class(pac):
    done = pac("check", "class", "--readings", "answers", "--reports", "marking", "--jobs", 1)
    assert "1 with mistakes" in done.stdout
    assert "2 of these rest on a reading" in done.stdout
    with open("marking/results.csv", encoding="utf-8-sig", newline="") as file:
        rows = [(x["on a reading"], x["unconfirmed suspicions"]) for x in csv.DictReader(file)]
    assert rows == [("1", ""), ("1", ""), ("0", f"line 2: {HUNCH}")]
    page = BeautifulSoup(Path("marking/report.html").read_text("utf-8"), "html.parser").text
    overview, _, submissions = page.partition("ada.tex ↑")
    assert "on a reading" in overview.partition("Mistakes, the commonest first")[2]
    assert "refuted · line 2 · on a reading" in submissions
    assert f"which is not confirmed: {HUNCH}" in submissions
    ada, bob, cyd = (Path(f"marking/feedback/{name}.txt").read_text("utf-8") for name in WORK)
    assert "(on a reading)" in ada
    assert "(on a reading) is false" in bob
    assert not any(word in cyd for word in ("hunch", "suspect", "reading"))


def test_a_flag_on_a_reading_does_not_share_a_row_with_one_that_needs_none(pac):
    Path("class/abe.tex").write_text(r"Let $x \in \{0, 1\}$. Then $x^2 + x = 3x$.")
    done = pac("check", "class", "--readings", "answers", "--format", "html", "--jobs", 1)
    rows = BeautifulSoup(done.stdout, "html.parser").select("#mistakes tr:has(a)")
    assert {x.a.text: "on a reading" in x.text for x in rows} == {"abe.tex": False, "bob.tex": True}
