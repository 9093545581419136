"""What must be true of the built-in spec as a whole."""

import json
import re
from pathlib import Path

import jsonschema
import pytest

from fpsem.deadline import Deadline
from fpsem.ir.types import lane_types
from fpsem.outcomes.survey import visible_terms
from fpsem.resources import data_folder
from fpsem.semantics.application import Application
from fpsem.semantics.builtins import BUILTINS
from fpsem.semantics.choices import Chooser, two_members_differ
from fpsem.semantics.environment import Environment
from fpsem.semantics.load import load_spec
from fpsem.semantics.memory.builtins import MEMORY
from fpsem.semantics.pure_builtins import CONSTANTS
from fpsem.semantics.typecheck import check_spec, in_memory
from fpsem.solve.engines import Engines
from fpsem.spec.documents import read_documents
from fpsem.spec.examples import examples_of
from fpsem.spec.families import expand_families
from fpsem.spec.reading import Reading
from fpsem.spec.values import Lane, sort_of
from fpsem.terms.logic import and_, any_of, equal, not_
from fpsem.terms.rewrite import substitute_all
from fpsem.terms.term import TRUE, variable
from tests.spec.harness import run_example
from tests.spec.small import edited, write_spec
from tests.spec.test_memory import NOT_BY_EXAMPLES

SPEC = load_spec()
# From this position on, valid IR has only literal integers, which are never poison.
FIRST_IMMEDIATE = {
    "llvm.switch": 1,
    "llvm.matrix.transpose": 1,
    "llvm.vector.extract": 1,
    "llvm.vector.insert": 2,
    "llvm.vector.splice": 2,
    "llvm.vector.splice.left": 2,
    "llvm.vector.splice.right": 2,
}


def test_documents_fit_the_published_schema():
    """As an editor would check them: against the whole schema, with its references."""
    schema = json.loads((data_folder("spec") / "schema.json").read_bytes())
    jsonschema.Draft202012Validator.check_schema(schema)
    validator = jsonschema.Draft202012Validator(schema)
    documents = [
        document
        for path in data_folder("spec").rglob("*.yaml")
        for document in read_documents(path.read_text(encoding="utf-8"), str(path))
    ]
    assert len(list(expand_families(documents))) > len(SPEC.ops)
    assert [document.location for document in documents if not validator.is_valid(document)] == []


def test_every_rule_is_well_typed_and_reached():
    reached = check_spec(SPEC)
    rules = {rule.id for op in SPEC.ops.values() for rule in op.before + op.rules}
    rules -= NOT_BY_EXAMPLES
    rules |= {rule.id for stage in SPEC.pipeline for rule in stage.rules}
    # Examples with attributes are the likeliest to reach what variables did not.
    for op in sorted(SPEC.ops.values(), key=lambda op: "attributes" not in str(op.examples)):
        if not reached >= rules:
            reached |= rules_fired_by(op)
    assert not rules - reached, f"no example reaches {sorted(rules - reached)}"


def rules_fired_by(op):
    return {
        rule.id
        for example in examples_of(op)
        for state in run_example(SPEC, example)[1]
        for step in state.trace()
        for rule, _ in step.fired
    }


def reads_bits_under_poison(spec, op):
    """The first operand lane, if any, whose hidden bits can change what the op does."""
    seen = set()
    for example in examples_of(op):
        instruction = example.instruction
        types = tuple(operand.type for operand in instruction.operands)
        key = str((example.policies, instruction.flags, instruction.attributes))
        if key in seen:
            continue
        seen.add(key)
        reading = Reading(spec, policies=example.policies)
        for position, type in enumerate(types[: FIRST_IMMEDIATE.get(op.name)]):
            for index in {0, len(lane_types(type)) - 1} if lane_types(type) else ():
                if _leaks(reading, op, example, types, (position, index)):
                    return position, index
    return None


def _leaks(reading, op, example, types, poisoned):
    operands = [
        tuple(
            Lane(variable(sort_of(scalar), "hidden"), TRUE)
            if (i, j) == poisoned
            else Lane(variable(sort_of(scalar), f"{i}.{j}"), variable(1, f"{i}.{j} is poison?"))
            for j, scalar in enumerate(lane_types(type))
        )
        for i, type in enumerate(types)
    ]
    instruction, chooser, store = example.instruction, Chooser(two_members_differ), None
    if reading.spec.roles.get("memory") in op.traits:
        given, store = in_memory(reading, example, chooser)
        operands = [
            tuple(operands[i][j] if (i, j) == poisoned else lane for j, lane in enumerate(lanes))
            for i, lanes in enumerate(given)
        ]
    application = Application(
        reading,
        chooser,
        Environment(example.function),
        instruction.flags,
        instruction.attributes,
        store=store,
    )
    effect = application.run(op, operands, types, instruction.type)
    hidden = operands[poisoned[0]][poisoned[1]].term
    ours = [effect.ub, effect.unmodelled, *visible_terms(effect.lanes)]
    theirs = substitute_all(ours, {hidden: variable(hidden.sort, "other")})
    ub, unmodelled, *lanes = (not_(equal(a, b)) for a, b in zip(ours, theirs, strict=True))
    has_result = not_(any_of([effect.ub, effect.unmodelled]))
    differs = any_of([ub, and_(not_(effect.ub), unmodelled), and_(has_result, any_of(lanes))])
    return Engines(Deadline(120)).satisfy(differs) is not None


def test_no_op_reads_the_bits_under_poison():
    found = {name: reads_bits_under_poison(SPEC, op) for name, op in SPEC.ops.items()}
    leaks = {name: lane for name, lane in found.items() if lane}
    assert not leaks, f"operand and lane, by op: {leaks}"


def test_reading_the_bits_under_poison_is_noticed(tmp_path, monkeypatch):
    monkeypatch.setenv("FPSEM_CACHE_DIR", str(tmp_path / "cache"))
    spec = load_spec(
        write_spec(
            tmp_path / "spec",
            edited(
                "any(is_poison(v) for v in operands)", "'any(is_poison(v) for v in operands[:1])'"
            ),
        )
    )
    assert reads_bits_under_poison(spec, spec.ops["test.divide"]) == (1, 0)


@pytest.mark.parametrize(
    "names", [BUILTINS, CONSTANTS, MEMORY], ids=["functions", "constants", "memory"]
)
def test_the_manual_names_every_built_in(names):
    page = (Path(__file__).parents[2] / "docs" / "spec-language.md").read_text(encoding="utf-8")
    assert sorted(set(names) - set(re.findall(r"`(\w+)[`(]", page))) == []
