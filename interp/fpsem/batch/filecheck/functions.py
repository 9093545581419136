"""Makes the text of one function from its CHECK lines, or says why they do not give it whole."""

from __future__ import annotations

import re
from collections.abc import Sequence

from fpsem.batch.filecheck.captures import ENTRY, with_names
from fpsem.batch.filecheck.directives import CAPTURE, FUNCTION_NAME, Directive, Expectations
from fpsem.errors import UnsupportedError
from fpsem.records import NamedTuple

_GROUP = re.compile(r"#\[\[(\w+)(?::\[0-9\]\+)?\]\]|\[\[(ATTR\w*)(?::#[^\[\]]*(?:\[0-9\]\+)?)?\]\]")
_ATTACHMENT = re.compile(rf",? !([\w.]+) (?:!?{CAPTURE.pattern}|![0-9]+|!\{{\{{.*?\}}\}})")
_INERT = ("dbg", "DIAssignID", "prof", "unpredictable", "annotation", "llvm.loop")
# In a header: the groups, and the attributes that are meaning and not promises.
_MEANING = re.compile(
    r'#[0-9]+|"[^"]*"(?:="[^"]*")?|\b(?:denormal_fpenv|vscale_range)\([^()]*\)'
    r"|(?<= )(?:strictfp|null_pointer_is_valid|convergent|nobuiltin)\b"
)
_BLOCK = re.compile(rf'(?:[-\w$.]+|"[^"]*"|{CAPTURE.pattern}):|\[\[\w+:\.\*:\]\]')


class Original(NamedTuple):
    """A function of the test, as it is written, without comments."""

    header: str  # up to its brace
    body: str
    parameters: tuple[str, ...]


class Expected(NamedTuple):
    lines: dict[int, str]  # by the number of the CHECK line that each comes from
    premises: tuple[str, ...]


def expected_function(
    name: str, original: Original, expectations: Expectations, types: Sequence[str]
) -> Expected:
    """`types` are the names of the file's own types."""
    label, *body = _whole_lines(expectations.functions[name])
    references = _References(original, expectations.definitions)
    comment = expectations.attributes.get(name)
    header, has_signature = _header(label.text, comment, original, references)
    texts = [header, *(references.in_instruction(each.text) for each in body)]
    parameters = () if has_signature else original.parameters
    header, *texts = with_names([_literal(text) for text in texts], parameters, types)
    if any(f"%{ENTRY} " in text for text in texts):
        header += f" {ENTRY}:"
    lines = {each.line: text for each, text in zip((label, *body), (header, *texts), strict=True)}
    return Expected({**lines, body[-1].line + 1: "}"}, tuple(references.premises))


def _header(
    label: str, comment: str | None, original: Original, references: _References
) -> tuple[str, bool]:
    """What the label leaves out is the source's. Tell whether the label has the parameters."""
    if label.endswith("{"):
        return references.in_header(label, comment), True
    before, name, parameters, after = _parts(label)
    own_before, _, own_parameters, own_after = _parts(original.header)
    if not before.strip() or "{{" in before:
        before = own_before
    shown = "".join((parameters + after).split())
    is_as_source = "".join((own_parameters + own_after).split()).startswith(shown.split("{{")[0])
    if is_as_source and "[[" not in shown:
        return f"{before}{name}{own_parameters} {comment or ''}{own_after}", False
    if not parameters:
        raise UnsupportedError("the label shows only some of the parameters")
    if after.strip():
        return references.in_header(f"{before}{name}{parameters}{after} {{", comment), True
    return f"{before}{name}{parameters} {comment or ''}{own_after}", True


def _parts(header: str) -> tuple[str, str, str, str]:
    """What stands before the name, the name, the parameters if they are whole, and the rest."""
    name = re.search(FUNCTION_NAME, header)
    if name is None:
        raise UnsupportedError("cannot tell the function's name")
    rest, depth, end = header[name.end() :], 0, 0
    for position, character in enumerate(rest, 1):
        depth += (character == "(") - (character == ")")
        if character == ")" and not depth:
            end = position
            break
    return header[: name.start()], name[0], rest[:end], rest[end:]


def _whole_lines(directives: Sequence[Directive]) -> list[Directive]:
    """One for each line of the function, if nothing can stand between them."""
    lines = [directives[0]]
    for each in directives[1:]:
        if each.kind == "SAME":
            lines[-1] = lines[-1]._replace(text=f"{lines[-1].text} {each.text}")
        elif each.text == "}":
            break
        elif each.kind == "NEXT" or (not each.kind and _BLOCK.fullmatch(each.text)):
            lines.append(each)
        elif each.kind != "EMPTY":
            raise UnsupportedError(f"the {each} on line {each.line} may skip instructions")
    lines = [
        each for each in lines if not re.match(r"#dbg_|(tail )?call .*@llvm\.dbg\.", each.text)
    ]
    if len(lines) == 1:
        raise UnsupportedError("they have no instructions")
    return lines


def _literal(text: str) -> str:
    """A pattern is accepted only where it escapes plain text."""

    def plain(found: re.Match[str]) -> str:
        pattern = found[1].strip("^$")
        if not re.fullmatch(r"(\\\W|[\w %@,<>=!-])*", pattern):
            raise UnsupportedError(f"the pattern {found[0]} stands for unknown text")
        return re.sub(r"\\(\W)", r"\1", pattern)

    if found := re.search(r"[@!]\[\[\w+|\[\[#", text):
        raise UnsupportedError(f"cannot tell what {found[0]}]] stands for")
    return re.sub(r"\{\{(.*?)\}\}", plain, text)


class _References:
    """Spells out attribute groups and metadata, which the output numbers anew."""

    def __init__(self, original: Original, definitions: dict[str, str]) -> None:
        self._original, self._definitions = original, definitions
        self.premises: dict[str, None] = {}

    def _group(self, found: re.Match[str]) -> str | None:
        text = self._definitions.get(found[1] or found[2])
        return None if text is None else text.strip("{} ")

    def in_header(self, text: str, comment: str | None) -> str:
        before, _, after = self._original.header.partition("@")
        text = re.sub(r"^(define )?\{\{\[\^@\]\+\}\}|^(?=@)", lambda _: before, text)
        text = re.sub(r" #[0-9]+\b", " #[[OWN]]", text)
        own = _MEANING.findall(after.partition("(")[2])

        def spelled(found: re.Match[str]) -> str:
            if (group := self._group(found)) is not None:
                return group
            if comment is None:
                self.premises["the target's attributes, which no CHECK line shows, hold"] = None
            # That comment leaves out the quoted attributes, such as a subnormal mode.
            return " ".join([comment or "", *own])

        return self._attachments(_GROUP.sub(spelled, text))

    def in_instruction(self, text: str) -> str:
        callee = re.search(rf"{FUNCTION_NAME}\(", text)

        def spelled(found: re.Match[str]) -> str:
            if (group := self._group(found)) is not None:
                return group
            name = callee[0] if callee else "@("
            sites = re.findall(
                rf"(?m){re.escape(name)}.*\)([^(),\n]*)(?:,.*)?$", self._original.body
            )
            return self._as_in_source(f"attributes of the call of {name[:-1]}", sites)

        return self._attachments(_GROUP.sub(spelled, re.sub(r"\) #[0-9]+\b", ") #[[OWN]]", text)))

    def _attachments(self, text: str) -> str:
        def spelled(found: re.Match[str]) -> str:
            kind, node = found[1], self._definitions.get(found["name"] or "")
            if kind in _INERT:
                return ""
            if node is not None and "[[" not in node:
                return f", !{kind} {node.removeprefix('distinct ')}"
            nodes = re.findall(rf", !{re.escape(kind)} !(?:[0-9]+|\{{.*?\}})", self._original.body)
            return self._as_in_source(f"contents of !{kind}", nodes)

        return _ATTACHMENT.sub(spelled, text)

    def _as_in_source(self, subject: str, candidates: Sequence[str]) -> str:
        choices = {each.strip() for each in candidates}
        text = choices.pop() if len(choices) == 1 else ""
        taken = "taken from the source" if text else "left out"
        self.premises[f"no CHECK line shows the {subject}, so they are {taken}"] = None
        return text
