"""`pac derive --certificate` saves a whole proof, and `pac replay` accepts only a right one."""

import json

import pytest

from symbolic_pac.derive import catalogue
from symbolic_pac.kernel.certificate import replay

CITING = """
from symbolic_pac.derive import *
x = symbols("x")
sharp = cite("Topsoe", log(1 + x) >= 2 * x / (2 + x), given=x >= 0)
made = Derivation(m * log(1 + eps)).apply(sharp)
"""


@pytest.fixture
def path(tmp_path):
    return tmp_path / "proof.json"


@pytest.fixture
def markov(pac, path):
    assert pac("derive", "markov", "--certificate", path).returncode == 0
    return json.loads(path.read_text("utf-8"))


@pytest.fixture
def replayed(pac, tmp_path):
    def run(data):
        (tmp_path / "changed.json").write_text(json.dumps(data), "utf-8")
        return pac("replay", tmp_path / "changed.json")

    return run


@pytest.mark.parametrize(
    "name", ["finite-realizable", "hoeffding", "vc-realizable", "perceptron", "bayes-vote"]
)
def test_a_saved_derivation_replays_to_its_theorem(pac, path, name):
    derived = json.loads(pac("derive", name, "--certificate", path, "--format", "json").stdout)
    done = pac("replay", path, "--format", "json")
    found = json.loads(done.stdout)
    assert (done.returncode, found["verdict"], found["assumed"]) == (0, "proved", [])
    assert bool(found["cites"]) == bool(derived["cites"]) == (name == "vc-realizable")
    assert replay(path.read_bytes()).claim == catalogue.load(name).theorem.kernel.claim


def test_the_replay_prints_the_theorem_with_its_premises(markov, replayed):
    printed = replayed(markov).stdout
    assert printed.startswith("proved: Pr[X ≥ t] ≤ (1/t) E[X]")
    assert "given t > 0" in printed


def test_the_replay_states_what_was_assumed(pac, path, tmp_path):
    (tmp_path / "own.py").write_text(CITING)
    pac("derive", tmp_path / "own.py", "--certificate", path)
    printed = pac("replay", path).stdout
    assert printed.startswith("assumed: ")
    assert "assumes, without proof, Topsoe" in printed


def test_no_premise_can_be_left_out(markov, replayed):
    premises = markov["assumptions"]
    assert len(premises) >= 2
    for dropped in premises:
        done = replayed(markov | {"assumptions": [x for x in premises if x != dropped]})
        assert (done.returncode, done.stdout[:9]) == (1, "rejected:")


def test_the_conclusion_cannot_be_turned_around(markov, replayed):
    sign, *rest = markov["conclusion"]
    assert sign == "le"
    done = replayed(markov | {"conclusion": ["ge", *rest]})
    assert done.returncode == 1
    assert "another claim" in done.stdout


def test_nor_together_with_every_step(markov, replayed):
    done = replayed(json.loads(json.dumps(markov).replace('"le"', '"ge"')))
    assert (done.returncode, done.stdout[:14]) == (1, "rejected: step")


def test_a_constant_cannot_be_improved(pac, path, replayed):
    pac("derive", "hoeffding", "--certificate", path)
    text = path.read_text("utf-8")
    assert '["num","2"]' in text
    done = replayed(json.loads(text.replace('["num","2"]', '["num","3"]')))
    assert (done.returncode, done.stdout[:14]) == (1, "rejected: step")


@pytest.mark.parametrize("step", [["sorry"], ["lemma", "markov"]])
def test_a_name_is_no_proof(markov, replayed, step):
    done = replayed(markov | {"steps": [step]})
    assert done.returncode == 1
    assert "no such rule" in done.stdout


def test_a_proof_that_stops_early_is_rejected(markov, replayed):
    done = replayed(markov | {"steps": markov["steps"][:-1]})
    assert done.returncode == 1
    assert "another claim" in done.stdout


@pytest.mark.parametrize("changes", [{"steps": []}, {"terms": []}, {"steps": [["cut", 0.5]]}])
def test_a_damaged_file_gets_one_line(markov, replayed, changes):
    done = replayed(markov | changes)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert "not a certificate" in done.stderr
