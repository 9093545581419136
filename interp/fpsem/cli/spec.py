"""`fpsem spec`: read the rules, or copy them for editing."""

from __future__ import annotations

import argparse
import re
import shutil
from collections.abc import Iterator
from pathlib import Path

from fpsem.cli import options, terminal
from fpsem.cli.entries import Writer, catalogues, rules_of
from fpsem.errors import InputError, suggestion
from fpsem.resources import data_folder
from fpsem.spec.model import Spec
from fpsem.syntax.mangling import without_type_suffixes

_EPILOG = """\
examples:
  fpsem spec                          list what there is
  fpsem spec fdiv                     an op; also llvm.fdiv, sinf or llvm.sin.f32
  fpsem spec nan.langref              a rule, by the id that a trace or a verdict gave
  fpsem spec nsz                      a flag, policy, profile, stage, definition or licence
  fpsem spec minnum --profile llvm-19 mark the rules that this profile leaves out
  fpsem spec --copy mine              a copy to edit, and then to pass as --spec mine"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.usage = "%(prog)s [OPTION...] [NAME...]"
    parser.epilog = _EPILOG
    parser.add_argument("names", nargs="*", metavar="NAME", help="an op, or any other name")
    parser.add_argument("--copy", metavar="DIR", help="write the built-in spec to a new folder")
    options.add_reading(parser)


def execute(arguments: argparse.Namespace) -> int:
    if arguments.copy is not None:
        if arguments.names or arguments.spec:
            raise InputError("--copy takes a folder and nothing else")
        _copy(Path(arguments.copy))
        return 0
    writer = Writer(options.reading_of(arguments))
    pages = [page for name in arguments.names for page in _pages(writer, name)]
    terminal.write("\n\n".join("\n".join(page) for page in pages or [writer.overview()]))
    return 0


def _copy(target: Path) -> None:
    source = data_folder("spec")
    if target.exists() and not (target.is_dir() and not any(target.iterdir())):
        raise InputError(f"{target} already exists, and is left as it is; name a new folder")
    # File by file, so that a read-only installation gives a copy that can be edited.
    for path in sorted(source.rglob("*")):
        if path.is_file():
            copy = target / path.relative_to(source)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, copy)
    terminal.write(terminal.sanitise(f"Copied the spec. Edit it, and pass --spec {target}"))


def _pages(writer: Writer, typed: str) -> list[Iterator[str]]:
    """One name may be several things, as nsz is a flag and a policy."""
    spec, name = writer.spec, typed.strip().removeprefix("@")
    ops = _ops_called(spec, name)
    pages = [writer.op(spec.ops[ops[0]], ops[1:])] if ops else []
    for kind, catalogue in catalogues(spec).items():
        if name in catalogue and kind != "op":
            pages.append(writer.entry(kind, catalogue[name]))
    if pages:
        return pages
    known = {name for catalogue in catalogues(spec).values() for name in catalogue}
    for kind, catalogue in catalogues(spec).items():
        # An op that is like another shares its rules, and the one that wrote them comes first.
        for entry in sorted(catalogue.values(), key=lambda entry: "like" in entry.document):
            for rule in rules_of(entry):
                known.add(rule.id)
                if rule.id == name:
                    return [writer.rule_page(kind, entry, rule)]
    known.update(op.rpartition(".")[2] for op in spec.ops)
    hint = suggestion(name, sorted(known)) or "; `fpsem spec` lists what there is"
    raise InputError(f"nothing in the spec is called '{name}'{hint}")


def _ops_called(spec: Spec, name: str) -> list[str]:
    """The likeliest comes first."""
    stem = without_type_suffixes(name, spec.ops)
    # With types after it, a name that is also an instruction's means the intrinsic.
    exact = [stem.replace("llvm.", "llvm.intr.", 1)] if stem != name else []
    exact += [stem, stem.replace("llvm.intr.", "llvm.", 1), f"llvm.{stem}"]
    spelled = (without_type_suffixes(each, spec.intrinsics) for each in (name, f"llvm.{name}"))
    exact += [spec.intrinsics[each][0] for each in spelled if each in spec.intrinsics]
    endings = sorted((op for op in spec.ops if op.endswith(f".{stem}")), key=len)
    library = spec.c_names.get(name) or spec.c_names.get(re.sub("[fl]$", "", name), [])
    return [op for op in dict.fromkeys([*exact, *library, *endings]) if op in spec.ops]
