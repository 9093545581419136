"""Writes the formulas at the leaves of proofs as SMT-LIB files, for another solver to confirm."""

from __future__ import annotations

import itertools
import re
from pathlib import Path

from fpsem.errors import InputError
from fpsem.explain.results import CheckResult, ProofStep
from fpsem.records import evolve
from fpsem.storage import replace_file


def with_scripts_written(result: CheckResult, position: int, folder: str) -> CheckResult:
    """The files are named for the pair's position in the run, since function names repeat."""
    name = re.sub(r"[^\w.-]", "_", result.function, flags=re.ASCII)[:80]
    paths = (Path(folder, f"{position}-{name}-{leaf}.smt2") for leaf in itertools.count(1))

    def written(step: ProofStep) -> ProofStep:
        if not step.smt2:
            return evolve(step, parts=tuple(map(written, step.parts)))
        path = next(paths)
        replace_file(path, f"(set-info :status unsat)\n{step.smt2}")
        return evolve(step, smt2=str(path))

    try:
        Path(folder).mkdir(parents=True, exist_ok=True)
        return evolve(result, proof=written(result.proof)) if result.proof else result
    except OSError as error:
        raise InputError(f"cannot write to {folder}: {error.strerror}") from None
