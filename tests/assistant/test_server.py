"""`pac mcp`, as the SDK's own client meets it."""

import json
import os
import shlex
import signal
import subprocess
import sys
import threading
import time
from contextlib import contextmanager

import pytest
from anyio.from_thread import start_blocking_portal
from jsonschema import Draft202012Validator
from mcp import Client, MCPError, StdioServerParameters, stdio_client

from symbolic_pac import limits
from symbolic_pac.assistant.server import create_server
from symbolic_pac.documents.course.workers import Workers

WRONG = r"$(1 - \epsilon)^m \le e^{-2 \epsilon m}$"
TRUE = {"claim": "x^2 >= 0"}


class Assistant:
    def __init__(self, portal, client):
        self.portal, self.client = portal, client

    def start(self, tool, arguments):
        return self.portal.start_task_soon(self.client.call_tool, tool, arguments)

    def ask(self, tool, arguments):
        result = self.start(tool, arguments).result()
        assert not result.is_error, result.content
        assert json.loads(result.content[0].text) == result.structured_content
        return result.structured_content

    def refusal(self, tool, arguments):
        result = self.start(tool, arguments).result()
        assert result.is_error
        return result.content[0].text


@contextmanager
def connected(server):
    with (
        start_blocking_portal() as portal,
        portal.wrap_async_context_manager(Client(server)) as client,
    ):
        yield Assistant(portal, client)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("server")
    (folder / "part.tex").write_text("$17 < 3$")
    (folder / "own.py").write_text("open('ran', 'w')")
    (folder / "pac.toml").write_text('assume = ["x >= 1"]')
    return folder


@pytest.fixture(scope="module")
def assistant(folder):
    command = StdioServerParameters(
        command=sys.executable, args=["-m", "symbolic_pac", "mcp"], env={**os.environ}, cwd=folder
    )
    with connected(stdio_client(command)) as assistant:
        yield assistant


def test_each_tool_is_described_with_an_example_that_works(assistant):
    tools = assistant.portal.call(assistant.client.list_tools).tools
    answers = {}
    for tool in tools:
        Draft202012Validator.check_schema(tool.input_schema)
        assert all(each["description"] for each in tool.input_schema["properties"].values())
        assert tool.annotations.read_only_hint
        example = json.loads(tool.description.partition("Example: ")[2])
        answers[tool.name] = assistant.ask(tool.name, example)
    assert answers.pop("prove")["verdict"] == "proved"
    assert answers.pop("solve")["threshold"] == 133
    assert answers.pop("minimise")["minimum"] == "sqrt(T*log(n)/2)"
    assert answers.pop("order")["relation"] == "Theta"
    assert answers.pop("derive")["m"] == 140
    assert answers.pop("check")["files"][0]["steps"][0]["verdict"] == "refuted"
    assert not answers


@pytest.mark.parametrize(
    ("line", "arguments"),
    [
        ("prove 'n^2 >= n' --integer n", {"claim": "n^2 >= n", "integer": ["n"], "assume": None}),
        ("prove 'ε² ≥ ε' --assume 'ε > 0'", {"claim": "ε² ≥ ε", "assume": ["ε > 0"]}),
        (
            "solve 'm*eps >= 1' --for m eps=0.00001",
            {"relation": "m*eps >= 1", "for": "m", "values": {"eps": 1e-5}},
        ),
        ("solve 'm >= 10^2000' --for m", {"relation": "m >= 10^2000", "for": "m"}),
        (
            "solve 'x <= C*(1 + x^2)' --for C --best --digits 2",
            {"relation": "x <= C*(1 + x^2)", "for": "C", "best": True, "digits": 2},
        ),
        (
            "order 'exp(x) - 1' --as x=0 --expand x --terms 2",
            {"f": "exp(x) - 1", "as": {"x": 0}, "expand": ["x"], "terms": 2},
        ),
        (
            "order vc-realizable d=n^2 --soft",
            {"f": "vc-realizable", "ties": {"d": "n^2"}, "soft": True},
        ),
        (
            "minimise 'k*(n - k)' --over k n=7 --integer k --assume 'k >= 0' --maximum",
            {
                "expression": "k*(n - k)",
                "over": "k",
                "values": {"n": 7},
                "integer": ["k"],
                "assume": ["k >= 0"],
                "maximum": True,
            },
        ),
        ("derive union-bound", {"name": "union-bound"}),
        (
            "derive finite-realizable H=1000 delta=0.05 --for eps m=1000",
            {
                "name": "finite-realizable",
                "values": {"H": 1000, "delta": 0.05, "m": 1000},
                "for": "eps",
            },
        ),
    ],
)
def test_a_result_is_the_json_of_the_command(assistant, pac, line, arguments):
    words = shlex.split(line)
    assert assistant.ask(words[0], arguments) == json.loads(pac(*words, "--format", "json").stdout)


def test_so_is_that_of_a_check_with_its_mistakes_first(assistant, pac, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = f"We have $x^3 \\ge 1$.\n\nAlso $\\frac{{1}} < 2$.\n\nAlso {WRONG}."
    (tmp_path / "a.md").write_text(text)
    printed = pac("check", "a.md", "--assume", "x >= 1", "--format", "json").stdout
    expected = json.loads(printed.replace('"a.md"', '"text"'))
    steps = expected["files"][0]["steps"]
    assert [step["verdict"] for step in steps] == ["proved", "unread", "refuted"]
    steps.reverse()
    assert assistant.ask("check", {"text": text, "assume": ["x >= 1"]}) == expected


def test_the_catalogue_is_listed_whole(assistant, pac):
    listed = json.loads(pac("derive", "--list", "--format", "json").stdout)
    results = assistant.ask("derive", {})["results"]
    assert [each["name"] for each in results] == [each["name"] for each in listed]


def test_no_file_is_read_or_run(assistant, folder):
    (report,) = assistant.ask("check", {"text": r"\input{part} $x^3 \ge 1$", "format": "tex"})[
        "files"
    ]
    assert "cannot read files" in report["notices"][0]["message"]
    assert [step["verdict"] == "proved" for step in report["steps"]] == [False]
    (report,) = assistant.ask("check", {"text": str(folder / "part.tex")})["files"]
    assert "nothing was checked" in report["remarks"][0]
    assert "no result is named 'own.py'" in assistant.refusal("derive", {"name": "own.py"})
    assistant.start("order", {"f": "own.py"}).result()
    assert not (folder / "ran").exists()


@pytest.mark.parametrize(
    ("tool", "arguments", "message"),
    [
        ("prove", None, "'claim' is a required property"),
        ("prove", {"claim": "x <= (1"}, "'x <= (1' at character 8: expected the bracket"),
        ("prove", {**TRUE, "assume": ["x > 1", 2]}, "assume[1]: 2 is not of type 'string'"),
        ("prove", {**TRUE, "given": []}, "the arguments are claim, assume, integer"),
        ("prove", {**TRUE, "assume": "x" * 100_000}, "is not of type 'array'"),
        ("prove", {"claim": "(" * 99 + "1" + ")" * 99 + " > 0"}, str(limits.NESTING_DEPTH)),
        ("solve", {"relation": "m > a", "for": "m", "values": {"a": []}}, "values.a: [] is not"),
        ("solve", {"relation": "m > 1", "for": "m", "digits": 31}, "digits: 31 is greater"),
        ("minimise", {"expression": "x +", "over": "x"}, "'x +' at character 4"),
        ("order", {"f": "x", "as": {"x": "up"}}, "write 0, oo or fixed"),
        ("derive", {"name": "hoefding"}, "did you mean hoeffding"),
        ("derive", {"values": {"eps": 0.1}}, "name: it is missing"),
        ("check", {"text": WRONG, "readings": "."}, "'readings' was unexpected"),
        ("check", {"text": WRONG, "format": "pdf"}, "format: 'pdf' is not one of"),
        ("check", {"text": "%PDF-1.5"}, "this is a PDF"),
        ("check", {"text": "ε" * (limits.REQUEST_BYTES // 2)}, "over 500,000 bytes"),
    ],
)
def test_bad_input_is_an_error_of_the_tool(assistant, tool, arguments, message):
    refusal = assistant.refusal(tool, arguments)
    assert message in refusal
    assert len(refusal) < 2_100


def test_an_unknown_tool_is_an_error_of_the_protocol(assistant):
    with pytest.raises(MCPError, match="there are prove, solve"):
        assistant.ask("replay", {})


def test_a_long_report_is_cut_and_can_be_read_on(assistant):
    text = "".join(f"We have ${n} < {n + 1}$.\n\n" for n in range(400)) + f"Also {WRONG}."
    first = assistant.ask("check", {"text": text})
    assert len(json.dumps(first, ensure_ascii=False)) < limits.ANSWER_CHARACTERS + 200
    (report,) = first["files"]
    shown = len(report["steps"])
    assert first["left_out"] == [f"files[0].steps: all but the first {shown} of 401"]
    assert (report["steps"][0]["verdict"], report["coverage"]["proved"]) == ("refuted", 400)
    second = assistant.ask("check", {"text": text, "skip": shown})
    assert "left_out" not in second
    assert len({step["line"] for step in report["steps"] + second["files"][0]["steps"]}) == 401


def test_so_is_one_long_step():
    from symbolic_pac.assistant.shortening import shortened

    cut = shortened({"steps": [{"verdict": "unread", "reading": "\\" * 9_000}, {}]}, 1_000)
    (step,) = cut["steps"][:1]
    assert (step["verdict"], len(json.dumps(cut["steps"])) < 1_000) == ("unread", True)
    kept = len(step["reading"]) - 1
    assert f"steps[0].reading: all but the first {kept} of 9000 characters" in cut["left_out"]


class Faulty(Workers):
    """Some claims stand for a job that goes wrong."""

    def __init__(self):
        super().__init__()
        self.hanging = threading.Semaphore(0)

    def run(self, seconds, job, *args):
        faults = {
            "hang": (time.sleep, 3600),
            "crash": (os._exit, 1),
            "swell": (bytearray, 2 * limits.WORKER_BYTES),
            "raise": (int, "x"),
        }
        claim = args[-1]["claim"]
        if claim == "hang":
            self.hanging.release()
        return super().run(seconds, *faults.get(claim, (job, *args)))


def test_a_job_that_goes_wrong_costs_only_its_own_answer(monkeypatch):
    monkeypatch.setattr(limits, "REQUESTS_AT_ONCE", 2)
    with Faulty() as workers, connected(create_server(workers, seconds=3600)) as assistant:
        slow = [assistant.start("prove", {"claim": "hang"})]
        workers.hanging.acquire()
        assert "fault in pac: ValueError" in assistant.refusal("prove", {"claim": "raise"})
        for claim in ["crash", *["swell"] * (sys.platform == "linux")]:
            assert "out of memory or crashed" in assistant.refusal("prove", {"claim": claim})
        assert assistant.ask("prove", TRUE)["verdict"] == "proved"
        slow.append(assistant.start("prove", {"claim": "hang"}))
        workers.hanging.acquire()
        assert "2 calls are running" in assistant.refusal("prove", TRUE)
        with connected(create_server(workers, seconds=0.01)) as hurried:
            assert "not finished after 0.01" in hurried.refusal("prove", {"claim": "hang"})
        assert all(call.cancel() for call in slow)


NOISY = """
from symbolic_pac.assistant import server, tools
tools.TOOLS["prove"] = tools.TOOLS["prove"]._replace(job=print)
server.serve()
"""


def test_what_a_job_prints_misses_the_protocol_and_the_server_ends_with_its_input():
    client = {"name": "test", "version": "1"}
    hello = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": client}
    messages = [
        {"id": 1, "method": "initialize", "params": hello},
        {"method": "notifications/initialized"},
        {"id": 2, "method": "tools/call", "params": {"name": "prove", "arguments": TRUE}},
    ]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-uc", NOISY], text=True, **pipes) as server:
        for message in messages:
            server.stdin.write(json.dumps({"jsonrpc": "2.0", **message}) + "\n")
            server.stdin.flush()
            if "id" in message:
                assert json.loads(server.stdout.readline())["id"] == message["id"]
        rest, noise = server.communicate()
    assert (server.returncode, rest, TRUE["claim"] in noise) == (0, "", True)


@pytest.mark.skipif(os.name == "nt", reason="Ctrl-C cannot be sent to one process")
def test_ctrl_c_stops_it_quietly():
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-m", "symbolic_pac", "mcp"], **pipes) as server:
        server.stdin.write(b'{"jsonrpc": "2.0", "id": 1, "method": "ping"}\n')
        server.stdin.flush()
        server.stdout.readline()
        server.send_signal(signal.SIGINT)
        assert (server.wait(), server.stderr.read()) == (130, b"")


def test_without_the_extra_the_command_says_what_to_install(pac, monkeypatch):
    monkeypatch.delitem(sys.modules, "symbolic_pac.assistant.server")
    monkeypatch.setitem(sys.modules, "mcp", None)
    done = pac("mcp")
    assert (done.returncode, done.stdout) == (2, "")
    assert 'pip install ".[assistant]"' in done.stderr


def test_other_commands_do_not_load_the_sdk():
    code = "import sys, symbolic_pac.cli.app; print({'mcp', 'anyio'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"
