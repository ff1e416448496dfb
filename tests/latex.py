"""Compiles LaTeX, where pdflatex is installed."""

import shutil
import subprocess

import pytest


def compile_latex(body, folder, packages="booktabs"):
    """Returns the log."""
    if not shutil.which("pdflatex"):
        pytest.skip("needs pdflatex and booktabs")
    source = f"\\documentclass{{article}}\\usepackage{{{packages}}}\\begin{{document}}\n{body}\n\\end{{document}}\n"
    (folder / "table.tex").write_text(source, "utf-8")
    command = ["pdflatex", "-halt-on-error", "-interaction=nonstopmode", "-no-shell-escape", "table.tex"]
    result = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace", timeout=120)
    assert result.returncode == 0, result.stdout[-1500:]
    return result.stdout
