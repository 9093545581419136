"""Builds logic terms. The connectives work bit by bit, at any width."""

from __future__ import annotations

from collections.abc import Iterable

from fpsem.terms.term import FALSE, TRUE, SortError, Term, age, constant, intern


def common_width(a: Term, b: Term) -> int:
    width = a.sort
    if width != b.sort or not isinstance(width, int):
        raise SortError(f"expected integers of one width, found {_name(a)} and {_name(b)}")
    return width


def _name(term: Term) -> str:
    return f"i{term.sort}" if isinstance(term.sort, int) else term.sort.name


def truth(value: object) -> Term:
    return TRUE if value else FALSE


def not_(a: Term) -> Term:
    if a.op == "not":
        return a.args[0]
    if not isinstance(a.sort, int):
        raise SortError(f"expected an integer or a truth value, found {a.sort}")
    if a.op == "constant":
        return constant(a.sort, ~a.data)
    return intern("not", a.sort, (a,))


def _opposite(a: Term, b: Term) -> bool:
    return (a.op == "not" and a.args[0] is b) or (b.op == "not" and b.args[0] is a)


def _connective(op: str, dual: str, a: Term, b: Term) -> Term:
    width = common_width(a, b)
    if a is b:
        return a
    ones = (1 << width) - 1
    absorbing = 0 if op == "and" else ones
    if a.op == "constant":
        a, b = b, a
    if b.op == "constant":
        if a.op == "constant":
            return constant(width, a.data & b.data if op == "and" else a.data | b.data)
        if b.data == absorbing:
            return b
        if b.data == ones - absorbing:
            return a
    elif _opposite(a, b):
        return constant(width, absorbing)
    if a.id > b.id:
        a, b = b, a
    # Only the younger term can contain the other.
    if b.op == op or b.op == dual:
        left, right = b.args
        if left is a or right is a:
            return b if b.op == op else a
        if b.op == op and (_opposite(left, a) or _opposite(right, a)):
            return constant(width, absorbing)
        if a.op == dual == b.op:
            # The two arms of a branch, joined again.
            for shared, rest in ((left, right), (right, left)):
                if shared in a.args and _opposite(rest, a.args[a.args[0] is shared]):
                    return shared
    return intern(op, width, (a, b))


def and_(a: Term, b: Term) -> Term:
    if a is TRUE and b.sort == 1:
        return b
    if b is TRUE and a.sort == 1:
        return a
    return _connective("and", "or", a, b)


def or_(a: Term, b: Term) -> Term:
    if a is FALSE and b.sort == 1:
        return b
    if b is FALSE and a.sort == 1:
        return a
    return _connective("or", "and", a, b)


def xor(*terms: Term) -> Term:
    """Flat and sorted, with negations pulled out, so that the signs of products compare equal."""
    width = common_width(terms[0], terms[-1])
    ones = (1 << width) - 1
    offset = 0
    parts: set[Term] = set()
    for term in terms:
        if term.op == "not":
            offset ^= ones
            term = term.args[0]
        for part in term.args if term.op == "xor" else (term,):
            if part.op == "constant":
                offset ^= part.data
            elif part in parts:
                parts.remove(part)
            else:
                parts.add(part)
    if not parts:
        return constant(width, offset)
    if 0 < offset < ones:
        parts.add(constant(width, offset))
    result = parts.pop() if len(parts) == 1 else intern("xor", width, tuple(sorted(parts, key=age)))
    return not_(result) if offset == ones else result


def implies(a: Term, b: Term) -> Term:
    return or_(not_(a), b)


def all_of(terms: Iterable[Term]) -> Term:
    result = TRUE
    for term in terms:
        result = and_(result, term)
    return result


def any_of(terms: Iterable[Term]) -> Term:
    result = FALSE
    for term in terms:
        result = or_(result, term)
    return result


def if_(condition: Term, a: Term, b: Term) -> Term:
    if condition.sort != 1:
        raise SortError(f"a condition must be one bit, not {_name(condition)}")
    if a.sort != b.sort:
        raise SortError(f"the two arms differ in type: {_name(a)} and {_name(b)}")
    if condition.op == "constant":
        return a if condition.data else b
    if condition.op == "not":
        condition, a, b = condition.args[0], b, a
    if a.op == "if" and a.args[0] is condition:
        a = a.args[1]
    if b.op == "if" and b.args[0] is condition:
        b = b.args[2]
    if a is b:
        return a
    if a.sort == 1:
        if a is TRUE or a is condition:
            return or_(condition, b)
        if b is FALSE or b is condition:
            return and_(condition, a)
        if a is FALSE:
            return and_(not_(condition), b)
        if b is TRUE:
            return or_(not_(condition), a)
        if _opposite(a, b):
            return xor(condition, b)
        if a.op == "not":
            return not_(if_(condition, a.args[0], not_(b)))
    return intern("if", a.sort, (condition, a, b))


def equal(a: Term, b: Term) -> Term:
    """The same bits. For IEEE equality see `floats.equal`."""
    if a.sort != b.sort:
        raise SortError(f"cannot compare {_name(a)} with {_name(b)}")
    if a is b:
        return TRUE
    if a.sort == 1:
        return not_(xor(a, b))
    if a.op == "constant":
        a, b = b, a
    if b.op == "constant":
        if a.op == "constant":
            return truth(a.data == b.data)
        if a.op == "if" and (a.args[1].op == "constant" == a.args[2].op):
            return if_(a.args[0], equal(a.args[1], b), equal(a.args[2], b))
    elif a.id > b.id:
        a, b = b, a
    return intern("equal", 1, (a, b))
