"""Imports point one way."""

import ast
from pathlib import Path

import paretok_widgets


def test_the_kernels_import_nothing_else_of_the_package():
    files = list((Path(paretok_widgets.__file__).parent / "kernels").glob("*.py"))
    imported = set()
    for file in files:
        for node in ast.walk(ast.parse(file.read_text())):
            if isinstance(node, ast.ImportFrom):
                imported.add("." * node.level + (node.module or ""))
            elif isinstance(node, ast.Import):
                imported.update(alias.name for alias in node.names)
    assert "numba" in imported
    assert not [name for name in imported if name.startswith(("..", "paretok_widgets"))]
