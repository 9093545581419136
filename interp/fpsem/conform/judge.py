"""Asks an implementation, and judges what it answers."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping, Sequence

from fpsem.conform.adapters.base import BrokenError, Crashed, Implementation, Reply, Skipped
from fpsem.conform.blame import Answered, Blame, Blamer
from fpsem.conform.cases import Case, Decided, Expected
from fpsem.conform.flushing import Flushing
from fpsem.conform.known import Known
from fpsem.conform.report import Difference, Failure, Group, Run
from fpsem.conform.vectors import Allowed, Form, Vector, describe, permits, readable
from fpsem.ir.types import lane_types
from fpsem.spec.reading import Reading

Replies = dict[str, Reply]  # by the vector's key
_FREE = re.compile("poison|undef|any")
_UNDEFINED = Skipped("undefined behaviour")


def ask(
    implementation: Implementation, vectors: Sequence[Vector], advance: Callable[[], None]
) -> tuple[Replies, str]:
    """The replies, and how the implementation broke down if it did."""
    supported = {form: implementation.supports(form) for form in {each.form for each in vectors}}
    replies: Replies = {}
    asked = []
    for vector in vectors:
        can_be_given = vector.has_plain_bits or not implementation.needs_bits
        if supported[vector.form] and vector.is_runnable and can_be_given:
            asked.append(vector)
        else:
            is_undefined = supported[vector.form] and not vector.is_runnable
            replies[vector.key] = _UNDEFINED if is_undefined else Skipped()
            advance()
    try:
        for vector, reply in implementation.answer(asked):
            replies[vector.key] = reply
            advance()
    except BrokenError as error:
        return replies, error.message
    return replies, ""


def question_of(vector: Vector) -> str:
    form = vector.form
    values = ", ".join(map(readable, map(lane_types, form.operands), vector.args))
    return describe(form, values)


def _shown(form: Form, answer: str) -> str:
    return f"{readable(form.lanes, answer)} [{answer}]"


def _unit(form: Form) -> str:
    return f"{form.op} {form.signature}"


def _allowing(vector: Vector, answer: str) -> tuple[str, ...]:
    """The other readings that allow an answer, the strictest kind first."""
    found = [
        (vector._replace(allows=allows).is_open, name)
        for name, allows in vector.readings.items()
        if allows and permits(allows, vector.form.lanes, answer)
    ]
    return tuple(name for _, name in sorted(found))


def judge_vectors(
    implementation: Implementation,
    vectors: Sequence[Vector],
    replies: Replies,
    reading: Reading,
    known: Known,
) -> Run:
    run = Run(implementation.name, implementation.version)
    expected = known.get(run.name, frozenset())
    answered: dict[Form, list[Answered]] = {}
    wrong: list[tuple[Vector, str | Crashed]] = []
    flushing = Flushing(reading, implementation.flushes)
    for vector in vectors:
        form, key = vector.form, vector.key
        reply = replies.get(key)
        if reply is None:
            run.count(_unit(form), "not run")
            continue
        if key in expected:
            run.retired.add(key)
        if isinstance(reply, Skipped):
            run.count(_unit(form), "skipped", reply.reason)
            continue
        if isinstance(reply, str):
            if not permits(vector.allows, form.lanes, reply) and flushing.explains(vector, reply):
                run.count(_unit(form), "skipped", "flushed a subnormal, as declared")
                continue
            answered.setdefault(form, []).append((vector, reply))
        if isinstance(reply, Crashed) or not permits(vector.allows, form.lanes, reply):
            run.count(_unit(form), "known" if key in expected else "failed")
            wrong.append((vector, reply))
        elif form.status and len(reply.split(",")) < len(form.lanes):
            run.count(_unit(form), "skipped", "the right value, but no status flags")
        else:
            run.count(_unit(form), "open" if vector.is_open else "passed")
            run.now_passing += [key] * (key in expected)
    run.groups = _groups(implementation, wrong, Blamer(reading, answered), expected)
    run.readings = _readings((each for group in answered.values() for each in group), reading)
    return run


def _groups(
    implementation: Implementation,
    wrong: Sequence[tuple[Vector, str | Crashed]],
    blamer: Blamer,
    expected: frozenset[str],
) -> list[Group]:
    def simplicity(entry: tuple[Vector, str | Crashed]) -> tuple[int, bool, int]:
        form = entry[0].form
        return len(form.modifiers), form.signature != "float", len(question_of(entry[0]))

    found: dict[tuple[bool, Blame], list[tuple[Vector, Failure]]] = {}
    for vector, reply in sorted(wrong, key=simplicity):
        form = vector.form
        if isinstance(reply, Crashed):
            blame, gave, under = Blame(blamer.own_rule(vector), "crashes"), reply.detail, None
        else:
            blame, gave = blamer.blame(vector, reply), _shown(form, reply)
            under = _allowing(vector, reply)
        allowed = "; or ".join(_shown(form, outcome) for outcome in vector.allows)
        failure = Failure(vector.key, _unit(form), question_of(vector), gave, allowed, under or ())
        found.setdefault((vector.key in expected, blame), []).append((vector, failure))
    groups = []
    for (is_known, blame), members in found.items():
        rule = blamer.rule(blame.rule, members[0][0].form)
        says, source = (rule.says, rule.source) if rule else ("", "")
        failures = tuple(failure for _, failure in members)
        reproducer = implementation.reproducer(members[0][0])
        groups.append(Group(*blame, says, source, reproducer, failures, is_known))
    return sorted(groups, key=lambda group: (group.is_known, -len(group.failures), group.rule))


def _readings(answered: Iterable[Answered], reading: Reading) -> dict[str, dict[str, int]]:
    """An answer that no reading of a policy allows is a plain bug, and counts against none."""
    counts: dict[str, dict[str, int]] = {}
    for vector, answer in answered:
        for stem in {name.rpartition("=")[0] for name in vector.readings}:
            parent, _, policy = stem.rpartition("+")
            usual: Allowed | None = vector.readings.get(parent, vector.allows)
            names = dict.fromkeys(
                [*reading.spec.policies[policy].readings, reading.policies[policy]]
            )
            sets = {name: vector.readings.get(f"{stem}={name}", usual) for name in names}
            fits = {
                name: allows is None or permits(allows, vector.form.lanes, answer)
                for name, allows in sets.items()
            }
            tally = counts.setdefault(policy, dict.fromkeys(names, 0))
            for name in names if any(fits.values()) else ():
                tally[name] += not fits[name]
    return {name: counts[name] for name in reading.spec.policies if name in counts}


def differences(vectors: Sequence[Vector], replies: Mapping[str, Replies]) -> list[Difference]:
    """Where implementations give different results, and all of them are legal."""
    found: dict[tuple[str, str, str], list[tuple[Vector, dict[str, str]]]] = {}
    for vector in vectors:
        form, count = vector.form, len(lane_types(vector.form.result))
        given = ((name, each.get(vector.key)) for name, each in replies.items())
        values = {
            name: ",".join(reply.split(",")[:count])
            for name, reply in given
            if isinstance(reply, str)
        }
        if len(set(values.values())) < 2 or _FREE.search(" ".join(vector.allows)):
            continue
        if all(permits(vector.allows, form.lanes, value) for value in values.values()):
            under = ""
        else:
            # Only the accuracy of a library is left to the implementation by every compiler.
            shared = [
                name
                for name, allows in vector.readings.items()
                if name.startswith("libm=") and "+" not in name and allows
                if all(permits(allows, form.lanes, value) for value in values.values())
            ]
            if not shared:
                continue
            under = shared[0]
        words = {readable(form.lanes, value) for value in values.values()}
        kind = "NaN bits" if all("nan" in word for word in words) else "value"
        kind = "sign of zero" if words == {"0.0", "-0.0"} else kind
        results = {name: _shown(form, value) for name, value in values.items()}
        found.setdefault((form.op, kind, under), []).append((vector, results))
    summary = []
    for key, members in found.items():
        vector, results = min(members, key=lambda member: len(question_of(member[0])))
        summary.append(Difference(*key, len(members), question_of(vector), results))
    return sorted(
        summary, key=lambda each: (each.kind != "value", each.kind == "NaN bits", each.op)
    )


def judge_cases(
    run: Run, decided: Iterable[Decided], known: Known, reproducer: Callable[[Case, Expected], str]
) -> Run:
    listed = known.get(run.name, frozenset())
    groups: dict[tuple[str, bool], list[tuple[Decided, Failure]]] = {}
    for each in decided:
        case, expected, verdict, detail = each
        key = " ".join([case.name, *expected.options])
        run.retired.update(listed & {key})
        if verdict == expected.verdict:
            run.count(case.name, "passed")
            run.now_passing += [key] * (key in listed)
        elif verdict == "skipped":
            run.count(case.name, "skipped", detail)
        elif verdict in ("unknown", "unsupported"):
            run.count(case.name, "known" if key in listed else "undecided")
            run.undecided[key] = detail or verdict
        else:
            run.count(case.name, "known" if key in listed else "failed")
            gave = f"{verdict} ({detail})" if detail else verdict
            failure = Failure(key, case.name, key, gave, expected.verdict)
            groups.setdefault((case.name, key in listed), []).append((each, failure))
    for (name, is_known), members in groups.items():
        case, expected, verdict, _ = members[0][0]
        symptom = "fails" if verdict == "error" else f"calls it {verdict}"
        says, source = (case.document.get(key, "") for key in ("says", "report"))
        failures = tuple(failure for _, failure in members)
        text = reproducer(case, expected)
        run.groups.append(Group(name, symptom, says, source, text, failures, is_known))
    return run
