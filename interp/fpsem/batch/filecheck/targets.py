"""Reads the functions that a test expects as modules, whose lines are numbered as the test's."""

from __future__ import annotations

import re
from collections.abc import Iterator

from fpsem.batch.filecheck.captures import capture_name
from fpsem.batch.filecheck.directives import FUNCTION_NAME, Run, expectations_of, runs_of
from fpsem.batch.filecheck.functions import Expected, Original, expected_function
from fpsem.errors import InputError, Location, UnsupportedError
from fpsem.ir.calls import reachable, reachable_globals
from fpsem.ir.editing import shape_of
from fpsem.ir.program import Function, Module
from fpsem.records import NamedTuple, evolve
from fpsem.syntax import read_text

_TYPE = r"<[^<>]*>|\{[^{}]*\}|\[[^\[\]]*\]|ptr addrspace\([0-9]+\)|[\w%.]+"


class Target(NamedTuple):
    name: str  # of the source
    source: Module
    target: Module
    target_name: str  # it has the prefix too, where runs expect different things
    premises: tuple[str, ...] = ()


def targets_of(source: Module, text: str) -> list[Target]:
    """Each different thing that a run expects of a function, in the order of the file."""
    if source.language != "llvm":
        raise InputError(f"--from-checks reads tests of LLVM IR, and {source.file} is not one")
    lines = text.split("\n")
    found: dict[str, dict[object, tuple[Target, Run]]] = {name: {} for name in source.definitions()}
    for run in runs_of(lines):
        for each in _Output(source, lines, run).targets():
            function = each.target.functions[each.name]
            key = tuple(
                callee.location.line if callee.unsupported else shape_of(callee)
                for callee in reachable(each.target, function).values()
                if callee.is_defined
            )
            found[each.name].setdefault((key, run.layout), (each, run))
    if not any(found.values()):
        raise InputError(f"{source.file} has no CHECK-LABEL line for any function that it defines")
    return [
        _labelled(each, run) if len(variants) > 1 else each
        for variants in found.values()
        for each, run in variants.values()
    ]


def _labelled(each: Target, run: Run) -> Target:
    name = f"{each.name} [{','.join(run.prefixes)}]"
    functions = {**each.target.functions, name: evolve(each.target.functions[each.name], name=name)}
    return each._replace(target=evolve(each.target, functions=functions), target_name=name)


def _code(line: str) -> str:
    return re.match(r'(?:"[^"]*"|[^;])*', line)[0].rstrip()  # type: ignore[index]


class _Output:
    """What one run expects the whole file to become."""

    def __init__(self, source: Module, lines: list[str], run: Run) -> None:
        self._file, self._written, self._run = source.file, lines, run
        self._lines = [_code(line) for line in lines]
        if run.layout is not None:
            self._lines = [re.sub(r"^target datalayout.*", "", line) for line in self._lines]
            self._lines[0] = f'target datalayout = "{run.layout}" {self._lines[0]}'
            source = read_text("\n".join(self._lines), source.file, "llvm", source.rounds_literals)
        self._source = source
        self._expectations = expectations_of(lines, run)
        self._types = re.findall(r'(?m)^%([-\w$.]+|"[^"]*") *= *type\b', "\n".join(self._lines))
        self._expected: dict[str, Expected] = {}
        self._refused: dict[str, UnsupportedError] = {}

    def targets(self) -> Iterator[Target]:
        names = [
            name for name in self._source.definitions() if name in self._expectations.functions
        ]
        for name in names:
            try:
                if self._run.alteration:
                    raise UnsupportedError(
                        f"their RUN line alters the input ({self._run.alteration})"
                    )
                original = self._original(self._source.functions[name])
                self._expected[name] = expected_function(
                    name, original, self._expectations, self._types
                )
            except UnsupportedError as error:
                self._refuse(name, error.message)
        module = self._module()
        for name in names:
            premises = tuple(dict.fromkeys(self._premises(module, name)))
            yield Target(name, self._source, module, name, premises)

    def _premises(self, module: Module, name: str) -> Iterator[str]:
        """Of a function, and of all that it calls or names."""
        functions, symbols = reachable(module, module.functions[name]), self._expectations.symbols
        for each in (*functions, *reachable_globals(module.globals, functions.values())):
            if each in self._expected:
                yield from self._expected[each].premises
                continue
            line = symbols.get(each) or symbols.get(capture_name(each), "")
            if line.startswith("@[["):
                line = f"@{each} = {line.partition(' = ')[2]}"
            if line and line not in self._lines:
                yield f"@{each} is as in the source, though its CHECK line differs"

    def _refuse(self, name: str, reason: str, line: int | None = None) -> None:
        line = line or self._expectations.functions[name][0].line
        place = Location(self._file, line, 1, self._written[line - 1])
        message = f"the CHECK lines do not make a whole function: {reason}"
        self._refused[name] = UnsupportedError(message, place)
        self._expected.pop(name, None)

    def _span(self, function: Function) -> range:
        """The indices of its lines."""
        start, depth = function.location.line - 1, 0
        for index in range(start, len(self._lines)):
            line = re.sub(r'"[^"]*"', "", self._lines[index])
            depth += line.count("{") - line.count("}")
            if not depth and line.endswith("}"):
                break
        return range(start, index + 1)

    def _original(self, function: Function) -> Original:
        text = "\n".join(self._lines[index] for index in self._span(function))
        header = re.match(r"(?s).*?\{(?=\n)", text)
        if header is None:
            raise UnsupportedError("the source's body starts on the line of its header")
        parameters = [each.name for each in function.parameters]
        if function.unsupported and not parameters:  # the source's own reason is the better one
            parameters = re.findall(r"%([-\w$.]+)(?=\s*[,)])", header[0])
        return Original(" ".join(header[0].split("\n")), text[header.end() :], tuple(parameters))

    def _module(self) -> Module:
        """A function that cannot be read is refused, and the others are read without it."""
        while True:
            try:
                module = read_text(self._text(), self._file, "llvm", self._source.rounds_literals)
            except InputError as error:
                line = error.location.line if error.location else 0
                owners = [name for name, each in self._expected.items() if line in each.lines]
                if not owners:
                    raise
                self._refuse(owners[0], error.message, line)
                continue
            refused = {
                name: evolve(module.functions[name], blocks=(), unsupported=error)
                for name, error in self._refused.items()
            }
            return evolve(module, functions={**module.functions, **refused})

    def _text(self) -> str:
        lines = [*self._lines, ""]
        for name in self._expected:
            for index in self._span(self._source.functions[name]):
                lines[index] = ""
        declared = {*self._source.functions, *self._source.globals}
        # Last first, since one function's brace may share its line with the next one's header.
        for each in sorted(self._expected.values(), key=lambda each: -min(each.lines)):
            declarations = []
            for number, text in each.lines.items():
                call = re.search(rf"\bcall .*?({_TYPE}) {FUNCTION_NAME}\((.*)\)", text)
                if call and (name := call[2].strip('"')) not in declared and name[:5] != "llvm.":
                    declared.add(name)
                    declarations.append(f" declare {call[1]} @{call[2]}({_types_of(call[3])})")
                ending = "".join(declarations) if text == "}" else ""
                lines[number - 1] = f"{text}{ending} {lines[number - 1]}".rstrip()
        return "\n".join(lines)


def _types_of(arguments: str) -> str:
    """For a library function that the passes brought in, which no line declares."""
    found, depth = [""], 0
    for character in arguments:
        depth += (character in "<([{") - (character in ">)]}")
        if depth < 0:
            break
        if character == "," and not depth:
            found.append("")
        else:
            found[-1] += character
    return ", ".join(type[0] for each in found if (type := re.match(_TYPE, each.strip())))
