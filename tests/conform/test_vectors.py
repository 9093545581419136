"""The committed vectors are fresh, complete, well formed, and agree with the machine."""

import json
import random
from functools import cache

import jsonschema
import pytest

from fpsem.checker.prove import engines_for
from fpsem.conform import suite
from fpsem.conform.cases import questions, read_cases
from fpsem.conform.generator.allowed import Oracle
from fpsem.conform.generator.questions import Level, has_vectors, questions_for
from fpsem.conform.vectors import decode_value, encode_value, hex_of, permits
from fpsem.deadline import Deadline
from fpsem.ir.literals import parse_type
from fpsem.ir.types import FloatType, IntType
from fpsem.machine.explore import explore
from fpsem.machine.step import Machine
from fpsem.outcomes.membership import allows
from fpsem.resources import data_folder
from fpsem.semantics.load import load_spec
from fpsem.spec.examples import function_of_op
from fpsem.spec.link import Program
from fpsem.spec.outside import outside_of
from fpsem.spec.reading import Reading
from tests.conform.support import conform

STALE = "stale; run `fpsem conform --generate conformance/vectors`"
FILES = sorted(suite.committed_folder().glob("*.jsonl"))


@cache
def committed():
    return list(suite.read_vectors(suite.committed_folder()))


def test_the_rules_have_not_changed():
    spec = load_spec()
    assert [path.stem for path in FILES] == sorted({name.partition(".")[0] for name in spec.ops})
    for path in FILES:
        header = json.loads(path.read_text().partition("\n")[0])
        assert header["digest"] == suite.spec_digest(spec), STALE
        assert header["policies"] == Reading(spec).policies, STALE


def test_the_generator_has_not_changed():
    """Every question is compared, and the answers to a sample of them."""
    spec = load_spec()
    asked = {
        (form, tuple(map(encode_value, arguments)))
        for op in spec.ops.values()
        for form, arguments in questions_for(spec, op, Level())
    }
    stored = {(vector.form, vector.args) for vector in committed()}
    assert stored <= asked, STALE
    oracle = Oracle(Reading(spec))
    for form, args in asked - stored:
        assert oracle.expect(form, list(map(decode_value, form.operands, args))) is None, STALE
    for vector in committed()[::37]:
        fresh = oracle.vector(vector.form, vector.arguments)
        assert fresh[:5] == vector[:5], STALE


def test_every_rule_is_reached():
    spec = load_spec()
    ops = [op for op in spec.ops.values() if has_vectors(spec, op)]
    rules = {rule.id for op in ops for rule in (*op.before, *op.rules)}
    # A vector is one instruction, so it is never in a callee.
    stages = [stage for stage in spec.pipeline if spec.roles["plain-callee"] not in stage.flags]
    rules |= {rule.id for stage in stages for rule in stage.rules}
    reached = {rule for vector in committed() for rule in (*vector.rules, *vector.other_rules)}
    assert not rules - reached, "give each an example that reaches it, and generate the vectors"
    assert {vector.form.op for vector in committed()} == {op.name for op in ops}


def test_every_reading_is_reached():
    """It must change some allowed set or verdict, or be the default that another changes."""
    spec = load_spec()
    default = Reading(spec).policies
    reached = {name.rpartition("+")[2] for vector in committed() for name in vector.readings}
    for case, expected in questions(read_cases(), spec):
        if expected.verdict != case.document["verdicts"][expected.profile]:
            reached.update(map("=".join, expected.policies.items()))
    reached |= {f"{name}={default[name]}" for name in {each.partition("=")[0] for each in reached}}
    for name, policy in spec.policies.items():
        if policy.form != "number":
            assert {f"{name}={reading}" for reading in policy.readings} <= reached


def test_the_size():
    files = [path for path in data_folder("conformance").rglob("*") if path.is_file()]
    assert sum(path.stat().st_size for path in files) < 5_000_000


def test_every_line_follows_the_schema():
    schema = json.loads((data_folder("conformance") / "schema.json").read_text())
    jsonschema.Draft202012Validator.check_schema(schema)
    validator = jsonschema.Draft202012Validator(schema)
    for line in {line for path in FILES for line in path.read_text().splitlines()}:
        validator.validate(json.loads(line))
    assert not validator.is_valid({"args": ["1.0"], "allows": ["3f800000"], "rules": []})


def test_keys_are_unique():
    assert len({vector.key for vector in committed()}) == len(committed())


def probes(type, outcomes):
    """The ends of each span, and their neighbours."""
    words = "|".join(outcomes).replace("..", "|").split("|")
    ends = [int(word, 16) for word in words if word not in ("poison", "undef", "any")]
    near = {end + step for end in [0, *ends] for step in (-1, 0, 1)}
    return [hex_of(type, bits) for bits in sorted(near) if 0 <= bits < 1 << type.storage_width]


def test_the_machine_allows_the_same():
    """The machine decides membership with a solver, which the generator never uses."""
    spec, generator = load_spec(), random.Random(0)
    sets = [
        (vector, name, outcomes)
        for vector in committed()
        if isinstance(vector.form.result, FloatType | IntType) and not vector.form.rounding
        for name, outcomes in [("", vector.allows), *vector.readings.items()]
        if outcomes and ("|" in outcomes[0] or ".." in outcomes[0])
    ]
    kinds = {}
    for entry in generator.sample(sets, len(sets)):
        kinds.setdefault((entry[1], entry[0].form.op.partition(".")[0]), entry)
    assert len(kinds) > 40
    for vector, name, outcomes in kinds.values():
        form = vector.form
        reading = Reading(spec, policies=dict(s.split("=") for s in name.split("+") if s))
        flags, attributes = frozenset(form.flags), dict(form.attributes)
        function = function_of_op(
            spec.ops[form.op], form.operands, form.result, flags, attributes, form.subnormals
        )
        program = Program(
            function,
            {function.name: function},
            outside_of(reading.spec, function, {function.name: function}),
        )
        machine = Machine(reading, program, engines_for(reading, Deadline(120)))
        states = explore(machine, vector.arguments)
        for word in probes(form.result, outcomes):
            value = decode_value(form.result, word)
            possible = bool(value.lanes) and allows(machine, states, value, refining=True)
            assert permits(outcomes, form.lanes, word) == possible, (vector.key, name, word)


@pytest.mark.parametrize(
    ("outcome", "answer", "expected"),
    [
        ("3c00..3c02|7e00", "3c01", True),
        ("3c00..3c02|7e00", "3c03", False),
        ("any", "7c01", True),
        ("any", "undef", False),
        ("undef", "undef", True),
        ("undef", "poison", False),
        ("poison", "undef", True),
        ("0000", "poison", False),
    ],
)
def test_what_an_outcome_permits(outcome, answer, expected):
    assert permits((outcome,), [parse_type("half")], answer) == expected


def test_an_x87_unnormal_is_in_no_range():
    outcome, type = "3fffffffffffffffffff..40008000000000000000", parse_type("x86_fp80")
    assert not permits((outcome,), [type], "40000000000000000001")


def test_a_seed_gives_one_suite(tmp_path):
    def generated(name, seed):
        words = ["--level=thorough", "--op=llvm.fabs", "--type=half", "--seed", seed]
        assert conform("--generate", tmp_path / name, *words).status == 0
        return (tmp_path / name / "llvm.jsonl").read_text().splitlines()[1:]

    assert generated("first", 5) == generated("again", 5) != generated("other", 6)
