import threading
import time

import pytest

from symbolic_pac import limits
from symbolic_pac.documents.course import Assignment
from symbolic_pac.documents.course.workers import Workers
from symbolic_pac.web import jobs
from symbolic_pac.web.app import create_app

WRONG = r"$(1 - \epsilon)^m \le e^{-2 \epsilon m}$"
VALUES = {"eps": "0.1", "delta": "0.05", "H": "3^10"}


@pytest.fixture
def client(server):
    return server.app.test_client()


def test_it_listens_on_loopback(server):
    assert server.socket.getsockname()[0] == "127.0.0.1"


def test_a_document_comes_back_with_its_verdicts(client):
    answer = client.post("/check", json={"text": WRONG}).json
    assert answer["wrong"]
    assert "1 refuted" in answer["coverage"]
    assert "counterexample" in answer["html"]


def test_in_a_hurry_the_whole_text_comes_with_its_first_verdicts(monkeypatch):
    monkeypatch.setattr(jobs, "_HURRIED_SECONDS", -1)
    text = f"Then $1 < 2$.\n\nFinally {WRONG}."
    early = jobs.check(text, "", Assignment(), hurry=True)
    assert early["partial"] and "coverage" not in early
    assert "proved" in early["html"] and "Finally" in early["html"]
    assert "refuted" not in early["html"]
    assert "1 refuted" in jobs.check(text, "", Assignment())["coverage"]


def test_pasted_text_reads_no_file(client, tmp_path):
    (tmp_path / "secret.tex").write_text("$12345 < 2$")
    text = (
        rf"\documentclass{{article}}\begin{{document}}\input{{{tmp_path}/secret}}\end{{document}}"
    )
    answer = client.post("/check", json={"text": text, "name": f"{tmp_path}/secret.tex"}).json
    assert "12345" not in answer["html"]
    assert "no steps found" in answer["coverage"]


def test_a_bound_is_a_name_and_never_a_file(client, tmp_path):
    (tmp_path / "own.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    for path in ("/bound", "/plot"):
        answer = client.post(path, json={"name": str(tmp_path / "own.py"), "over": "eps"})
        assert "no result is named" in answer.json["error"]
    assert not (tmp_path / "ran").exists()


def test_a_value_out_of_range_is_named(client):
    answer = client.post(
        "/bound", json={"name": "finite-realizable", "values": {**VALUES, "eps": 2}}
    )
    assert answer.status_code == 422
    assert "out of range" in answer.json["error"]


@pytest.mark.parametrize(
    ("request_", "status"),
    [
        ({"json": {}, "headers": {"Origin": "https://elsewhere.example"}}, 403),
        ({"json": {}, "headers": {"Origin": "http://localhost:1"}}, 403),
        ({"json": {}, "headers": {"Sec-Fetch-Site": "cross-site"}}, 403),
        ({"json": {}, "headers": {"Host": "elsewhere.example"}}, 403),
        ({"data": "{}", "content_type": "text/plain"}, 415),
        ({"json": {"text": "x" * limits.REQUEST_BYTES}}, 413),
        ({"json": {"text": 1}}, 400),
        ({"json": []}, 400),
    ],
)
def test_requests_that_are_refused(client, request_, status):
    answer = client.post("/check", **request_)
    assert answer.status_code == status
    assert answer.json["error"]


def test_a_slow_request_blocks_no_other():
    class Stalling(Workers):
        def run(self, seconds, job, *args):
            if job is jobs.bounds:
                started.set()
                return super().run(seconds, time.sleep, 3600)
            return super().run(seconds, job, *args)

    started = threading.Event()
    with Stalling() as workers:
        app = create_app(workers, Assignment(), seconds=3600)
        slow = threading.Thread(target=app.test_client().get, args=["/bounds"])
        slow.start()
        started.wait()
        assert app.test_client().post("/check", json={"text": WRONG}).json["wrong"]
        assert slow.is_alive()
        hurried = create_app(workers, Assignment(), seconds=0.01)
        assert "not finished" in hurried.test_client().get("/bounds").json["error"]
    slow.join()


def test_every_result_is_typeset():
    for shown in jobs.bounds()["bounds"]:
        name, parameters = shown["name"], shown["parameters"]
        answer = jobs.bound(name, {each["name"]: each["value"] for each in parameters})
        assert "<math" in answer["html"], name
        assert "<code>" not in answer["html"] + answer["numbers"], name
        assert bool(answer["numbers"]) == bool(parameters), name


@pytest.mark.parametrize("name", ["hoeffding", "expected-error", "perceptron", "hedge-tuned"])
def test_a_result_is_plotted_over_each_of_its_sliders(name):
    (shown,) = (each for each in jobs.bounds()["bounds"] if each["name"] == name)
    values = {each["name"]: each["value"] for each in shown["parameters"]}
    sliders = [each["name"] for each in shown["parameters"] if each["range"]]
    assert sliders
    assert all("<svg" in jobs.plot(name, values, over)["svg"] for over in sliders)
