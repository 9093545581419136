"""Every primitive that the sweep compiles, against the exact evaluator."""

import ctypes
import ctypes.util
import itertools
import math
import platform
import random
import re

import pytest

from fpsem.deadline import Deadline
from fpsem.errors import UndecidedError
from fpsem.numerics import arithmetic
from fpsem.numerics.formats import (
    BFLOAT,
    DOUBLE,
    FLOAT,
    FORMATS,
    FP128,
    HALF,
    X86_FP80,
    ieee_format,
)
from fpsem.solve import samples
from fpsem.solve.lowering.circuits import circuit
from fpsem.solve.sweep import kernel
from fpsem.solve.sweep.emit import emit
from fpsem.solve.sweep.inputs import index_variable
from fpsem.solve.sweep.kernel import Kernel, Processor
from fpsem.solve.sweep.tables import lookup
from fpsem.terms import bits
from fpsem.terms.evaluate import evaluate_columns
from fpsem.terms.logic import any_of, equal, not_
from fpsem.terms.magnitudes import ROUNDED, width_of
from fpsem.terms.rewrite import substitute
from fpsem.terms.term import TRUE, constant, intern, postorder, variable, variables_of
from tests.solve.generate import ODD, SMALL

llvm = pytest.importorskip("llvmlite.binding")

EVEN = constant(3, 1)
TF32 = FORMATS["tf32"]


def assert_compiles_exactly(terms, columns, processor=None):
    """Operands and expected results come from tables, and the loop looks for a difference."""
    rows = len(next(iter(columns.values())))
    size = (rows - 1).bit_length()
    values = evaluate_columns(postorder(terms), columns, rows, None)
    row = bits.extract(index_variable(), 0, size)

    def column(term):
        return lookup([*values[term], *[values[term][0]] * (2**size - rows)], term.width, row)

    operands = {term: column(term) for term in columns}
    wrong = [not_(equal(substitute(term, operands), column(term))) for term in terms]

    def first(goal):
        return Kernel(goal, Deadline(600), processor).first_model(0, rows)

    if first(any_of(wrong)) is not None:
        term, at = next(
            (t, at) for t, at in zip(terms, map(first, wrong), strict=True) if at is not None
        )
        raise AssertionError(f"{term} differs at { {v: hex(c[at]) for v, c in columns.items()} }")


def applications(f, r):
    width = width_of(f)
    a, b, c = (variable(width, name) for name in "abc")
    opposite = variable(1, "opposite")
    shapes = [
        ("add", (a, b, opposite, r)),
        ("multiply", (a, b, r)),
        ("divide", (a, b, r)),
        ("square_root", (a, r)),
        ("fused", (a, b, c, opposite, r)),
        ("round", (a, r)),
        ("scale", (a, variable(5 if width < 8 else 12, "n"), r)),
        *[("from_integer", (variable(size, "n"), r)) for size in (1, 7, 23, 24, 52, 53)],
    ]
    for name, args in shapes:
        yield intern(f"magnitude_{name}", width, args, f)
    for target in (SMALL, ODD[0], ODD[2], HALF, BFLOAT, TF32, FLOAT, DOUBLE):
        yield intern("magnitude_convert", width_of(target), (a, r), (f, target))
    if r is EVEN:
        yield intern("magnitude_product_order", 2, (a, b, c), f)
        yield intern("magnitude_remainder", width, (a, b), f)
        yield intern("magnitude_nearest_remainder", width + 1, (a, b), f)
        for size in (1, 3, 32, 64):
            yield intern("magnitude_to_integer", size, (a,), f)


def sampled(terms, f, rows):
    generator = random.Random(0)

    def draw(term):
        if term.data.name in "abc":
            return f.magnitude(samples.random_value(f, generator))
        if term.data.name == "mode":
            return generator.randrange(5)
        return samples.random_value(term.width, generator)

    return {term: [draw(term) for _ in range(rows)] for term in variables_of(terms)}


def exhaustive(terms):
    variables = variables_of(terms)
    # The three unnamed modes are tried too, where that is cheap.
    modes = 8 if sum(term.width for term in variables) <= 12 else 5
    ranges = [range(modes if term.data.name == "mode" else 1 << term.width) for term in variables]
    return dict(
        zip(variables, map(list, zip(*itertools.product(*ranges), strict=True)), strict=True)
    )


def count_of_bits(term):
    return sum(part.width for part in variables_of([term]))


@pytest.mark.parametrize("f", [SMALL, *ODD], ids=str)
def test_every_operand_in_small_formats(f):
    groups = {}
    for r in (EVEN, variable(3, "mode")):
        for term in applications(f, r):
            if count_of_bits(term) <= 14:
                groups.setdefault(tuple(variables_of([term])), []).append(term)
    for terms in groups.values():
        assert_compiles_exactly(terms, exhaustive(terms))


@pytest.mark.parametrize("f", [HALF, BFLOAT, TF32, FLOAT, DOUBLE, ieee_format(10, 25)], ids=str)
def test_sampled_operands_in_every_mode(f):
    terms = [*applications(f, EVEN), *applications(f, variable(3, "mode"))]
    terms = [t for t in terms if f is not DOUBLE or t.op != "magnitude_nearest_remainder"]
    assert_compiles_exactly(terms, sampled(terms, f, 1024))


@pytest.mark.parametrize("mode", [0, 2, 3, 4])
def test_constant_modes(mode):
    terms = list(applications(FLOAT, constant(3, mode)))[:5]
    assert_compiles_exactly(terms, sampled(terms, FLOAT, 512))


@pytest.mark.parametrize("f", [X86_FP80, FP128], ids=str)
def test_formats_that_the_host_lacks(f):
    terms = list(applications(f, EVEN))[1:3]
    assert_compiles_exactly(terms, sampled(terms, f, 128))


def test_status_flags():
    terms = [
        intern("magnitude_status", 5, term.args, (term.op, term.data))
        for term in list(applications(HALF, variable(3, "mode")))[:7]
        if term.op in ROUNDED
    ]
    assert_compiles_exactly(terms, sampled(terms, HALF, 512))


@pytest.mark.parametrize("f", [HALF, BFLOAT], ids=str)
def test_every_operand_of_sixteen_bits(f):
    unary = [term for term in applications(f, EVEN) if variables_of([term])[0].data.name == "a"]
    terms = [term for term in unary if len(variables_of([term])) == 1]
    terms = [term for term in terms if term.width in (15, 31)]
    assert_compiles_exactly(terms, exhaustive(terms))


@pytest.mark.parametrize("f", [HALF, BFLOAT], ids=str)
def test_rounding_twice_agrees_with_the_circuits(f):
    """Every first operand, against second ones from all over the range."""
    a, b = (variable(15, name) for name in "ab")
    index = index_variable()
    operands = {
        a: bits.extract(index, 0, 15),
        b: bits.multiply(bits.extract(index, 15, 15), constant(15, 0x2F5B)),
        variable(1, "opposite"): bits.bit(index, 16),
    }
    terms = [substitute(term, operands) for term in list(applications(f, EVEN))[:3]]
    goal = any_of(not_(equal(term, circuit(term))) for term in terms)
    assert Kernel(goal, Deadline(600)).first_model(0, 1 << 23) is None


@pytest.mark.parametrize("f", [HALF, BFLOAT, FLOAT], ids=str)
def test_a_tiny_addend_breaks_the_tie_of_a_fused_product(f):
    """1.5 times an odd significand is a tie. Rounding to double first would lose the addend."""
    terms = [t for r in (EVEN, variable(3, "mode")) for t in applications(f, r) if "fused" in t.op]
    large = f.largest - 3 * f.smallest_normal - f.fraction_mask
    rows = itertools.product([f.one | f.quiet_bit], [large + 1, large + 3], [1], (0, 1), range(5))
    variables = [*terms[1].args]
    columns = dict(zip(variables, map(list, zip(*rows, strict=True)), strict=True))
    assert_compiles_exactly(terms, columns)


@pytest.mark.parametrize("f", [HALF, BFLOAT, FLOAT], ids=str)
def test_doubles_just_beside_a_tie(f):
    """Going through float would round these onto the tie."""
    a = variable(63, "a")
    values = []
    for low in (0, 1, 2, f.fraction_mask, f.one, f.one + 1, f.largest - 1):
        ends = [arithmetic.convert(f, DOUBLE, low + step, 1)[0] for step in (0, 1)]
        tie = arithmetic.add(DOUBLE, *ends, 1)[0] - DOUBLE.smallest_normal
        values += [tie - 1, tie, tie + 1]
    modes = [constant(3, mode) for mode in range(5)]
    terms = [intern("magnitude_convert", width_of(f), (a, r), (DOUBLE, f)) for r in modes]
    assert_compiles_exactly(terms, {a: values})


def integer_applications(width):
    a, b = variable(width, "x"), variable(width, "y")
    for op in (
        *("and", "or", "xor", "add", "subtract", "multiply"),
        *("unsigned_divide", "unsigned_remainder", "signed_divide", "signed_remainder"),
        *("shift_left", "shift_right", "signed_shift_right"),
    ):
        yield intern(op, width, (a, b))
    for op in ("equal", "unsigned_less", "signed_less"):
        yield intern(op, 1, (a, b))
    for op in ("not", "leading_zeros"):
        yield intern(op, width, (a,))
    for op in ("zero_extend", "sign_extend", "align_payload"):
        yield intern(op, width + 30, (a,))
    yield intern("align_payload", math.ceil(width / 3), (a,))
    yield intern("concatenate", 2 * width, (a, b))
    yield intern("if", width, (variable(1, "z"), a, b))
    for lowest, size in ((0, 1), (width - 1, 1), (width // 2, width // 2), (1, width // 3)):
        if 0 < size < width:
            yield intern("extract", size, (a,), lowest)


@pytest.mark.parametrize("width", [1, 4, 31, 32, 33, 64, 65, 128])
def test_bit_vector_primitives(width):
    terms = list(integer_applications(width))
    assert_compiles_exactly(terms, exhaustive(terms) if width < 5 else sampled(terms, None, 512))


def test_a_difference_would_be_noticed(monkeypatch):
    monkeypatch.setattr("fpsem.solve.sweep.expand.expand", lambda term, abilities: term.args[0])
    terms = list(applications(HALF, EVEN))[:2]
    with pytest.raises(AssertionError, match="magnitude_add"):
        assert_compiles_exactly(terms, sampled(terms, HALF, 64))


def test_a_processor_without_extensions():
    plain = Processor(llvm.get_process_triple(), "", "")
    for f in (HALF, FLOAT):
        terms = list(applications(f, EVEN))[:8]
        assert_compiles_exactly(terms, sampled(terms, f, 512), plain)


@pytest.mark.skipif(platform.system() != "Linux", reason="uses glibc's constants")
def test_a_changed_rounding_mode_of_the_process():
    toward_zero = {"x86_64": 0xC00, "aarch64": 0xC00000}[platform.machine()]
    libm = ctypes.CDLL(ctypes.util.find_library("m"))
    terms = list(applications(FLOAT, EVEN))[:3]
    columns = sampled(terms, FLOAT, 256)
    assert kernel.has_default_environment()
    try:
        assert libm.fesetround(toward_zero) == 0
        assert_compiles_exactly(terms, columns)
    finally:
        libm.fesetround(0)


def on_the_index(terms):
    index = index_variable()
    return {
        term: bits.resize(bits.add(index, constant(32, term.id)), term.width)
        for term in variables_of(terms)
    }


@pytest.mark.parametrize(
    "processor",
    [
        Processor("aarch64-unknown-linux-gnu", "generic", ""),
        Processor("x86_64-unknown-linux-gnu", "x86-64-v4", "+avx2,+avx512f,+f16c,+fma"),
    ],
    ids=["aarch64", "avx512"],
)
def test_other_processors_need_no_runtime_library(processor):
    terms = [
        *list(applications(HALF, EVEN))[:2],
        *list(applications(FLOAT, EVEN))[:5],
        *list(applications(DOUBLE, EVEN))[13:20],
    ]
    for group in (terms, list(integer_applications(65))):
        goal = any_of(equal(term, constant(term.sort, 1)) for term in group)
        code = kernel.object_code(
            substitute(goal, on_the_index(group)), TRUE, processor, Deadline(600)
        )
        sections = llvm.ObjectFileRef.from_data(code.image).sections()
        names = b"".join(s.data() for s in sections if s.name() == b".strtab").split(b"\0")
        symbols = {name for name in names if name and name[:1] not in b".$<"}
        assert b"first_model" in symbols
        assert symbols <= {b"first_model", b"quotient128"}


def test_a_call_to_a_runtime_helper_is_an_error_and_no_crash(monkeypatch):
    source = """declare i64 @__no_such_helper()
        define i64 @first_model(i64 %a, i64 %b) { %r = call i64 @__no_such_helper() ret i64 %r }"""
    monkeypatch.setattr(kernel, "emit", lambda *_: source)
    with pytest.raises(UndecidedError, match="did not compile"):
        Kernel(bits.bit(index_variable(), 0), Deadline(600))


@pytest.mark.skipif(platform.machine() not in ("x86_64", "aarch64"), reason="reads assembly")
def test_a_pair_that_llvm_would_fold_is_computed():
    """x / 2 is x * 0.5 to LLVM's code generator, which would leave no arithmetic at all."""
    x = index_variable()
    halved = intern("host_divide", 32, (x, constant(32, 0x40000000)))
    scaled = intern("host_multiply", 32, (x, constant(32, 0x3F000000)))
    text = emit(not_(equal(halved, scaled)), TRUE, 4)
    machine = kernel._target_machine(kernel.this_processor())

    def assembly(source):
        return machine.emit_assembly(llvm.parse_assembly(source))

    assert "div" in assembly(text)
    assert "mul" in assembly(text)
    unfenced = re.sub(r"call (<.*?>) @llvm.arithmetic.fence.*\((.*)\)", r"bitcast \2 to \1", text)
    assert "div" not in assembly(unfenced)
