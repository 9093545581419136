"""Finds the data that ships with fpsem."""

from __future__ import annotations

from pathlib import Path


def data_folder(name: str) -> Path:
    """`spec` or `conformance`: inside the package in a wheel, and at the top of a checkout."""
    package = Path(__file__).parent
    packaged = package / "data" / name
    return packaged if packaged.is_dir() else package.parent.parent / name
