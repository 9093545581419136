"""Finds the data that ships with fpsem."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pathlib import Path


def data_path(name: str) -> str:
    """`spec` or `conformance`: inside the package in a wheel, and at the top of a checkout."""
    package = os.path.dirname(__file__)
    packaged = os.path.join(package, "data", name)
    top = os.path.dirname(os.path.dirname(package))
    return packaged if os.path.isdir(packaged) else os.path.join(top, name)


def data_folder(name: str) -> Path:
    from pathlib import Path  # it takes longer to import than a simple pair takes to check

    return Path(data_path(name))
