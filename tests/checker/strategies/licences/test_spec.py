"""The licences and meanings are true, are checked at load, and decide the verdicts."""

import random
import shutil
from fractions import Fraction

import mpmath
import pytest

from fpsem.checker.strategies.licences.catalogue import catalogue_of
from fpsem.checker.strategies.licences.checking.reals import holds, round_fraction
from fpsem.errors import InputError
from fpsem.ir.program import Function
from fpsem.ir.types import FloatType, lane_types
from fpsem.numerics.arithmetic import to_fraction
from fpsem.resources import data_folder
from fpsem.semantics.application import Application
from fpsem.semantics.choices import Chooser, two_members_differ
from fpsem.semantics.environment import Environment
from fpsem.semantics.load import load_spec
from fpsem.spec.examples import examples_of
from fpsem.spec.expression import names_in
from fpsem.spec.identities import LAWS
from fpsem.spec.reading import Reading
from fpsem.spec.values import Lane, sort_of
from fpsem.terms.evaluate import Model
from fpsem.terms.term import TRUE, constant
from tests.checker.strategies.licences.pairs import judged

SPEC = load_spec()
# An oracle that shares nothing with the checker's own evaluator.
FUNCTIONS = {
    "add": lambda a, b: a + b,
    "multiply": lambda a, b: a * b,
    "divide": lambda a, b: a / b,
    "negate": lambda a: -a,
    "fma": lambda a, b, c: a * b + c,
    **dict.fromkeys(("rounded", "signed", "unsigned"), lambda a: a),
    "tgamma": mpmath.gamma,
    "scale": lambda a, n: a * 2**n,
    "exp2": lambda a: 2**a,
    "exp10": lambda a: 10**a,
    "log2": lambda a: mpmath.log(a, 2),
    "rsqrt": lambda a: 1 / mpmath.sqrt(a),
    "e": lambda: +mpmath.e,
    "abs": abs,
    **dict.fromkeys(("pow", "pown"), mpmath.power),
}


def value_of(tree, values):
    """Raise ArithmeticError where a part has no real value."""
    if tree[0] == "number":
        return mpmath.mpf(tree[1])
    if tree[0] in ("name", "lane"):
        return values[tree[1]][tree[2] if tree[0] == "lane" else 0]
    if tree[0] in ("sum", "product"):
        lanes = [lane for part in tree[1:] for lane in values.get(part[1], ())]
        return mpmath.fsum(lanes) if tree[0] == "sum" else mpmath.fprod(lanes)
    function = FUNCTIONS.get(tree[0]) or getattr(mpmath, tree[0])
    result = function(*(value_of(part, values) for part in tree[1:]))
    if isinstance(result, mpmath.mpc):
        raise ArithmeticError
    return result


@pytest.mark.parametrize("name", SPEC.licences)
def test_identity_holds_wherever_its_left_side_has_a_value(name):
    licence, generator, checked = SPEC.licences[name], random.Random(name), 0
    for _ in range(40):
        values = {
            variable: [
                mpmath.mpf(
                    generator.randrange(-5, 6) if variable == "n" else generator.uniform(-3, 3)
                )
            ]
            for variable in names_in(licence.left)
        }
        with mpmath.workdps(50):
            try:
                left = value_of(licence.left, values)
            except ArithmeticError:
                continue
            assert mpmath.almosteq(left, value_of(licence.right, values), 1e-40), values
        checked += 1
    assert checked >= 5


@pytest.mark.parametrize("name", [name for name, each in SPEC.meanings.items() if each.formula])
def test_meaning_agrees_with_the_rules_of_its_ops(name):
    meaning, checked = SPEC.meanings[name], 0
    for op in meaning.ops:
        for example in examples_of(SPEC.ops[op]):
            instruction = example.instruction
            if catalogue_of(SPEC).meaning_of(instruction) is meaning:
                checked += agrees(meaning, instruction)
    assert checked


def agrees(meaning, instruction):
    """Run the op's own rules on small numbers, at the types of an example."""
    operands, values = [], {}
    for parameter, operand in zip(meaning.parameters, instruction.operands, strict=False):
        lanes = []
        for index, scalar in enumerate(lane_types(operand.type)):
            is_float = isinstance(scalar, FloatType)
            number = Fraction(5 - index - len(values), 8) if is_float else 1 + (scalar.width > 1)
            number += meaning.name == "acosh"
            values.setdefault(parameter, []).append(mpmath.mpf(float(number)))
            bits = round_fraction(scalar.format, number) if is_float else number
            lanes.append(Lane(constant(sort_of(scalar), bits)))
        operands.append(tuple(lanes))
    if not isinstance(instruction.type, FloatType):
        return False
    environment = Environment(Function("f", instruction.location))
    application = Application(
        Reading(SPEC), Chooser(two_members_differ), environment, attributes=instruction.attributes
    )
    types = tuple(operand.type for operand in instruction.operands)
    effect = application.run(SPEC.ops[instruction.op], operands, types, instruction.type)
    if effect.unmodelled is TRUE:
        return False
    result = to_fraction(instruction.type.format, Model().evaluate(effect.lanes[0].term))
    assert float(result) == pytest.approx(float(value_of(meaning.formula, values)), rel=0.02)
    return True


def test_every_law_has_its_licence():
    assert {licence.law for licence in SPEC.licences.values()} == {None, *LAWS}


def edited(tmp_path, file, old, new):
    folder = shutil.copytree(str(data_folder("spec")), tmp_path / "spec")
    path = folder / "licences" / file
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new, 1))
    return folder


def test_editing_the_licences_changes_verdicts(tmp_path):
    folder = edited(tmp_path, "arithmetic.yaml", "needs: [nsz]\nlaw: distribute", "law: distribute")
    (folder / "licences" / "mine.yaml").write_text(
        "licence: sin.double\nsummary: Twice an angle.\nsource: Euler\nflags: [reassoc]\n"
        "identity: sin(x + x) == 2 * sin(x) * cos(x)\n"
    )
    for source, target, before in [
        ("x * y + x * z", "x * (y + z)", "invalid"),
        ("(2 * sin(x)) * cos(x)", "sin(x + x)", "unknown"),
    ]:
        assert judged(source, target, "reassoc").verdict == before
        assert judged(source, target, "reassoc", spec=folder).verdict == "licensed"


@pytest.mark.parametrize(
    ("identity", "source", "target"),
    [
        ("sin(x) == x", "sin(x) * y", "x * y"),
        ("abs(x + 4096) == x + 4096", "fabs(x + 4096) * y", "(x + 4096) * y"),
        ("asin(sin(x)) == x", "asin(sin(x * y))", "x * y"),
    ],
)
def test_a_false_identity_licenses_nothing(tmp_path, identity, source, target):
    first = "licence: tan.as-quotient"
    folder = edited(
        tmp_path, "trigonometry.yaml", first, f"{LICENCE}identity: {identity}\n---\n{first}"
    )
    assert judged(source, target, "reassoc", spec=folder).verdict not in ("licensed", "valid")


def test_no_sample_refutes_a_rule():
    assert all(holds(each) for each in SPEC.licences.values() if not each.law)


def test_a_law_is_stated_in_full():
    assert all(each.document["description"] for each in SPEC.licences.values() if each.law)


LICENCE = "licence: l\nsummary: s\nsource: s\nflags: [reassoc]\n"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (LICENCE + "identity: exp(x) == power(e, y)", "unknown name 'y'"),
        (LICENCE + "identity: exp(x) == powr(e, x)", "unknown function 'powr'"),
        (LICENCE + "identity: exp(x) == power(x)", "takes 2 argument"),
        (LICENCE + "identity: x == x + 0", "must be an operation"),
        (LICENCE + "identity: exp(x)", "left == right"),
        (LICENCE + "identity: x == x\nlaw: colect", "unknown law"),
        (LICENCE + "identity: x == x\nneeds: [reassoc]", "reassoc is not one"),
    ],
)
def test_a_faulty_licence_is_refused_with_its_place(tmp_path, text, words):
    header = "spec: s\nversion: 1\nrelease: r\ndefault_profile: p\nstages: []\n---\n"
    flag = "flag: reassoc\nkind: rewrite\nsummary: s\nsource: s\n"
    (tmp_path / "rest.yaml").write_text(
        f"{header}profile: p\nsummary: s\npolicies: {{}}\n---\n{flag}"
    )
    (tmp_path / "licence.yaml").write_text(text)
    with pytest.raises(InputError, match=words) as error:
        load_spec(tmp_path)
    assert error.value.location.file.endswith("licence.yaml")
