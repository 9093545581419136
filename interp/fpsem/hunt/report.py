"""The file for one finding: a pair that `fpsem check` reads, under comments that tell the rest."""

from __future__ import annotations

import os
import re
import shlex
import textwrap
from collections.abc import Iterable, Iterator

from fpsem.explain.results import CheckResult
from fpsem.hunt.cases import SOURCE
from fpsem.hunt.optimiser import Optimiser
from fpsem.hunt.state import Finding
from fpsem.studies.tasks import Options

VERSION = 1
EXTENSIONS = {"llvm": "ll", "mlir": "mlir"}
TARGET = "tgt"
_DECLARED = re.compile(r"^declare [^@]*(@[^(]+)\(.*\n", re.MULTILINE)


def pair_text(source: str, output: str, language: str) -> str:
    """The input, and then the optimiser's own text with its function renamed."""
    output = re.sub(rf"@{SOURCE}\(", f"@{TARGET}(", output)
    if language == "mlir":
        if wrapped := re.fullmatch(r"module \{\n(.*\n)\}\s*", output, re.DOTALL):
            output = textwrap.dedent(wrapped[1])
        return f"{source}\n{output.strip()}\n"
    declared = set(_DECLARED.findall(source))
    output = _DECLARED.sub(lambda line: "" if line[1] in declared else line[0], output)
    lines = [line for line in output.split("\n") if not line.startswith((";", "source_filename"))]
    body = "\n".join(line for line in lines if not line.startswith("target "))
    groups = set(re.findall(r"(?<!attributes )#[0-9]+", body))
    body = re.sub(r"attributes (#[0-9]+) .*", lambda m: m[0] if m[1] in groups else "", body)
    # LLVM wants these before any function.
    heading = [line for line in lines if line.startswith("target ") and line not in source]
    return re.sub(r"\n{3,}", "\n\n", "\n".join([*heading, source, body])).strip() + "\n"


def report_text(
    finding: Finding, body: str, optimiser: Optimiser, check: list[str], result: CheckResult | None
) -> str:
    """`check` holds the options that `fpsem check` needs to give the same verdict."""
    run = shlex.join([os.path.abspath(optimiser.command[0]), *optimiser.command[1:], finding.file])
    lines = [
        f"{finding.title}: {finding.fault}",
        f"Found by fpsem hunt (report version {VERSION}) in {optimiser.name}, {optimiser.version}.",
        "",
    ]
    if result is None:
        lines += [f"To reproduce: {run}"]
    else:
        lines += [
            f"The optimiser turns @{SOURCE} into @{TARGET}, which does not refine it.",
            f"To reproduce: {run}",
            f"To check:     {shlex.join(['fpsem', 'check', *check, finding.file])}",
            "",
            *evidence(result),
            *_listed("Right under", [" or ".join(finding.excuses)] if finding.excuses else []),
        ]
    mark = ";" if optimiser.language == "llvm" else "//"
    comments = [f"{mark} {' '.join(line.splitlines())}".rstrip() for line in lines]
    return "\n".join(comments) + "\n\n" + body


def evidence(result: CheckResult) -> Iterator[str]:
    yield from _listed("Why", [result.message] if result.message else [])
    if example := result.counterexample:
        inputs = [
            f"{v.type} {v.name} = {v.value}  {v.bits}".rstrip()
            for v in (*example.inputs, *example.memory)
        ]
        yield from _listed("Input", inputs)
        yield from _listed("Environment", [f"{k}: {v}" for k, v in example.environment.items()])
        yield from _listed("Source allows", example.source_allows[:12])
        yield from _listed("", ["and more"] if example.source_allows[12:] else [])
        yield from _listed("Target gives", example.target_gives[:12])
        yield from _listed("Broken promise", filter(None, [example.broken_promise]))
        yield from _listed("Rules", [", ".join(example.rules)] if example.rules else [])
    yield from _listed("Hint", [result.hint] if result.hint else [])


def _listed(title: str, entries: Iterable[str]) -> Iterator[str]:
    for position, entry in enumerate(entries):
        yield f"{'' if position else title:<15}{entry}"


def check_words(options: Options, spec_folder: str | None) -> list[str]:
    settings = options.settings
    return [
        *([f"--spec={spec_folder}"] if spec_folder else []),
        *([f"--profile={options.profile}"] if options.profile else []),
        *(f"--policy={name}={value}" for name, value in sorted(options.policies.items())),
        *(f"--assume={word}" for word in sorted(settings.assume)),
        *([] if settings.undef_inputs else ["--disable-undef-input"]),
        *([] if settings.poison_inputs else ["--disable-poison-input"]),
        *([] if settings.unroll == Options().settings.unroll else [f"--unroll={settings.unroll}"]),
    ]
