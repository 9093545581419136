"""An executable specification of floating point in compiler IRs."""

from __future__ import annotations

import importlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from fpsem.api import accuracy, check
    from fpsem.errors import (
        FpsemError,
        InputError,
        InternalError,
        UndecidedError,
        UnsupportedError,
    )
    from fpsem.explain.results import (
        CheckResult,
        Counterexample,
        Difference,
        Link,
        NamedValue,
        Overlap,
        ProofStep,
        Rewrite,
    )
    from fpsem.outcomes.running import Outcome, RunResult, run
    from fpsem.studies.accuracy.results import AccuracyResult, AccuracyWitness, Binade

__version__ = "0.1.0"
__all__ = [
    "AccuracyResult",
    "AccuracyWitness",
    "Binade",
    "CheckResult",
    "Counterexample",
    "Difference",
    "FpsemError",
    "InputError",
    "InternalError",
    "Link",
    "NamedValue",
    "Outcome",
    "Overlap",
    "ProofStep",
    "Rewrite",
    "RunResult",
    "UndecidedError",
    "UnsupportedError",
    "accuracy",
    "check",
    "run",
]

# Each name is imported on first use, so that a command pays only for what it needs.
_HOMES = {
    "api": ("accuracy", "check"),
    "studies.accuracy.results": ("AccuracyResult", "AccuracyWitness", "Binade"),
    "explain.results": (
        "CheckResult",
        "Counterexample",
        "Difference",
        "Link",
        "NamedValue",
        "Overlap",
        "ProofStep",
        "Rewrite",
    ),
    "errors": ("FpsemError", "InputError", "InternalError", "UndecidedError", "UnsupportedError"),
    "outcomes.running": ("Outcome", "RunResult", "run"),
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        for home, names in _HOMES.items():
            if name in names:
                return getattr(importlib.import_module(f"fpsem.{home}"), name)
        raise AttributeError(f"module 'fpsem' has no attribute '{name}'")


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
