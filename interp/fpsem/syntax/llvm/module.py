"""Reads a file: every function's header, and then the bodies."""

from __future__ import annotations

from fpsem.errors import UnsupportedError
from fpsem.ir.program import Function, Module, Parameter
from fpsem.ir.verify import verify
from fpsem.records import evolve
from fpsem.syntax.llvm import vocabulary
from fpsem.syntax.llvm.body import BodyReader, Numbering
from fpsem.syntax.llvm.context import Context, Header
from fpsem.syntax.llvm.tokens import Cursor, name_of

_LOCAL_WORDS = frozenset(("dso_local", "internal", "private", "hidden", "protected"))


def read(text: str, file: str) -> Module:
    """Read text that `readers.source.clean` has been over."""
    context = Context(text, file)
    cursor = context.cursor
    spans: dict[str, tuple[int, int]] = {}
    for start, end in context.layout.functions:
        name_at = _find_name(cursor, start, end)
        name = name_of(cursor.tokens[name_at])
        if name in spans:
            earlier = cursor.tokens[slice(*spans[name])]
            if earlier[0] == "declare" and earlier == cursor.tokens[start:end]:
                continue
            line = cursor.line_of(spans[name][0])
            raise cursor.error(f"@{name} is already declared or defined on line {line}", name_at)
        spans[name] = (start, end)
        if not name.startswith(vocabulary.DEBUG_PREFIX):
            context.headers[name] = _header(context, name, start, end)
    functions = {
        name: _with_body(context, header, spans[name][1])
        for name, header in context.headers.items()
    }
    return Module(file, "llvm", functions)


def _find_name(cursor: Cursor, start: int, end: int) -> int:
    for position in range(start, end):
        token = cursor.tokens[position]
        if token[0] == "@" and len(token) > 1:
            return position
    raise cursor.error("this function has no name, such as @src", start)


def _header(context: Context, name: str, start: int, end: int) -> Header:
    cursor = context.cursor
    cursor.restart(start)
    bare = Function(name, cursor.location(start), is_defined=cursor.take() == "define")
    try:
        return _read_header(context, bare, end)
    except UnsupportedError as error:
        return Header(evolve(bare, unsupported=error.with_traceback(None)))


def _read_header(context: Context, bare: Function, end: int) -> Header:
    cursor, attributes = context.cursor, context.attributes
    while cursor.peek()[:1] == "!":
        attributes.attachment()
    linkage, start = set(), cursor.position
    while (
        cursor.peek() in vocabulary.INERT_LINKAGES
        or cursor.peek() in vocabulary.INTERPOSABLE_LINKAGES
    ):
        if (word := cursor.take()) in vocabulary.INTERPOSABLE_LINKAGES:
            linkage.add("interposable")
        elif word == "available_externally":
            linkage.add(word)
        elif word in ("internal", "private") and bare.name not in context.layout.addressed:
            linkage.add("internal")  # every call of it is in this module
    is_local = _LOCAL_WORDS.intersection(cursor.tokens[start : cursor.position])
    if bare.is_defined and not is_local and context.layout.has_semantic_interposition:
        linkage.add("interposable")
    convention = attributes.convention()
    if convention not in ("ccc", "cc0"):
        linkage.add(f"convention:{convention}")
    promises = attributes.of_result()
    result = context.types.read(allow_void=True)
    if cursor.peek()[:1] != "@" or cursor.peek() == "@":
        raise cursor.expected("the function's name")
    cursor.position += 1
    parameters, is_variadic = _parameters(context, bare)
    if is_variadic and bare.is_defined:
        linkage.add("convention:variadic")
    found = attributes.of_function(end)
    if not bare.is_defined:
        context.layout.expect_end(end)
    elif cursor.peek() != "{":
        raise cursor.expected("'{'")
    function = Function(
        bare.name,
        bare.location,
        parameters,
        result,
        annotations=attributes.annotations(promises, result),
        properties=frozenset(found.properties | linkage),
        subnormal_modes=found.subnormal_modes,
        is_defined=bare.is_defined,
    )
    return Header(function, convention, is_variadic, cursor.position if bare.is_defined else None)


def _parameters(context: Context, bare: Function) -> tuple[tuple[Parameter, ...], bool]:
    """Also tell whether more arguments may follow."""
    cursor = context.cursor
    cursor.expect("(")
    numbering = Numbering()
    parameters = []
    is_variadic, more = False, cursor.peek() != ")"
    while more:
        if cursor.accept("..."):
            is_variadic = True
            break
        if bare.is_defined or not cursor.accept("metadata"):
            type = context.types.read()
            annotations = context.attributes.of_parameter(type)
            is_named = cursor.peek()[:1] == "%" and cursor.peek() != "%"
            name = numbering.name(name_of(cursor.take()) if is_named else None)
            parameters.append(Parameter(name, type, annotations))
        elif cursor.peek()[:1] == "%":
            cursor.position += 1
        more = cursor.accept(",")
    cursor.expect(")")
    return tuple(parameters), is_variadic


def _with_body(context: Context, header: Header, end: int) -> Function:
    function = header.function
    if header.body is None:
        return function
    context.cursor.restart(header.body)
    try:
        blocks = BodyReader(context, (parameter.name for parameter in function.parameters)).read()
    except UnsupportedError as error:
        function = evolve(function, unsupported=error.with_traceback(None))
        context.cursor.position = context.cursor.after_group(header.body)
    else:
        function = evolve(function, blocks=blocks)
        verify(function)
    context.layout.expect_end(end)
    return function
