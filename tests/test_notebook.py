"""The example notebook runs in a real kernel, and every result displays as mathematics."""

import re
from pathlib import Path

import nbformat
from nbclient import NotebookClient

ROOT = Path(__file__).parent.parent


def test_every_cell_displays_as_mathematics():
    notebook = nbformat.read(ROOT / "docs" / "examples" / "occam.ipynb", 4)
    cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    assert not any(cell.outputs for cell in cells)
    NotebookClient(notebook, timeout=300, resources={"metadata": {"path": ROOT}}).execute()
    shown = []
    for cell in cells:
        (output,) = cell.outputs
        shown.append(output.data.get("text/markdown") or output.data["text/latex"])
        assert "$" in shown[-1]
        assert not re.search(r"(?<!var)eps|risk|learned", shown[-1]), shown[-1]
    assert shown[0] == r"$\displaystyle \varepsilon$"
    assert any("fails at $n = 3$" in text for text in shown)
    assert any(r"every integer $m \ge 36$" in text for text in shown)
