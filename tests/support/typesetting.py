"""Compiling LaTeX in tests, where pdflatex is installed."""

import shutil
import subprocess

import pytest


def compile_latex(path):
    if not shutil.which("pdflatex"):
        pytest.skip("no pdflatex")
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "-no-shell-escape", path.name]
    result = subprocess.run(command, cwd=path.parent, capture_output=True, text=True, errors="replace")
    assert result.returncode == 0, result.stdout[-1500:]
    return path.with_suffix(".pdf")
