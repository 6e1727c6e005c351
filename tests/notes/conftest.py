import shutil
import subprocess

import pytest


@pytest.fixture
def compiled(tmp_path):
    """The log of pdflatex's last run on a document."""
    if not shutil.which("pdflatex"):
        pytest.skip("pdflatex is not installed")
    words = ["pdflatex", "-interaction=nonstopmode", "-no-shell-escape", "-draftmode", "main.tex"]

    def run(text, times=1):
        (tmp_path / "main.tex").write_text(text, encoding="utf-8")
        for _ in range(times):
            done = subprocess.run(
                words, cwd=tmp_path, capture_output=True, timeout=120, check=False
            )
            log = done.stdout.decode(errors="replace")
            assert done.returncode == 0, log[-2000:]
        return log

    return run
