"""What the checker has gained and lost on a set of documents since release 0.1.0.

    python tests/benchmarks/verdicts.py NAME FOLDER

`verdicts/NAME.tsv` holds that release's verdicts: a document's path inside FOLDER, a verdict, and
the places that got it. The documents are not in this repository.
"""

import json
import subprocess
import sys
from collections import Counter
from pathlib import Path

RECORDED = Path(__file__).parent / "verdicts"


def recorded(name):
    rows = (RECORDED / f"{name}.tsv").read_text("utf-8").splitlines()
    return {
        (path, place): verdict
        for path, verdict, places in (row.split("\t") for row in rows)
        for place in places.split()
    }


def verdicts_in(report):
    """By path and place. Steps that share a place, as in one macro, are told apart by a count."""
    found, seen = {}, Counter()
    for file in report["files"]:
        for step in file["steps"]:
            place = ":".join(str(step[key]) for key in ("cell", "line", "column") if step.get(key))
            seen[file["path"], place] += 1
            count = seen[file["path"], place]
            found[file["path"], f"{place}#{count}" if count > 1 else place] = step["verdict"]
    return found


def main(name, folder):
    before = recorded(name)
    paths = sorted({path for path, _ in before})
    command = [sys.executable, "-m", "symbolic_pac", "check", "--format", "json", *paths]
    now = verdicts_in(json.loads(subprocess.run(command, cwd=folder, capture_output=True).stdout))
    changes = Counter()
    for key in sorted(before.keys() | now.keys()):
        old, new = before.get(key, "absent"), now.get(key, "absent")
        if old != new:
            changes[old, new] += 1
            print(f"{key[0]}:{key[1]}: {old} -> {new}")
    for (old, new), count in changes.most_common():
        print(f"{count:6}  {old} -> {new}")
    print(f"{name}: {changes.total()} of {len(before)} verdicts changed")


if __name__ == "__main__":
    main(*sys.argv[1:])
