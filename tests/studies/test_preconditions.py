import random

import pytest

import fpsem as api
from fpsem.ir.literals import format_lane
from fpsem.ir.types import FloatType, IntType
from fpsem.numerics.formats import FLOAT, HALF, X86_FP80
from fpsem.studies.preconditions import conditions
from fpsem.studies.preconditions.conditions import Variable, Writer, properties_of
from fpsem.studies.preconditions.samples import points_for
from tests.cli.commands import fpsem, write
from tests.cli.studies import pair


def answer(folder, text, *options):
    [row] = fpsem("precondition", "--json", "--timeout=600", write(folder, text), *options).rows
    return row


def narrowing(predicate):
    source = f"%w = fpext half %x to float; %r = fcmp {predicate} float %w, %C; %r"
    target = f"%n = fptrunc float %C to half; %r = fcmp {predicate} half %x, %n; %r"
    return pair(source, target, parameters="half noundef %x, float %C", type="i1")


def test_a_comparison_narrows_for_an_exact_constant(tmp_path):
    text = narrowing("oeq")
    row = answer(tmp_path, text, "--for", "C")
    assert row["clauses"] == ["%C is exact in half", "%C is a NaN, infinite or zero"]
    assert row["outside"] == "nothing"
    pasted = text.replace("{\n", "{\n" + "\n".join(row["ir"]) + "\n", 1)
    assert fpsem("check", write(tmp_path, pasted), "--json").verdicts == [("src", "valid")]


def test_it_says_when_more_works(tmp_path):
    row = answer(tmp_path, narrowing("olt"), "--for", "%C")
    assert (row["clauses"][0], row["outside"]) == ("%C is exact in half", "something")


def test_division_needs_an_exact_inverse(tmp_path, monkeypatch):
    monkeypatch.setattr("fpsem.studies.preconditions.search._MOST_INPUTS", 0)
    sides = "%r = fdiv half %x, %C; %r", "%i = fdiv half 1.0, %C; %r = fmul half %x, %i; %r"
    text = pair(*sides, parameters="half noundef %x, half %C", type="half")
    row = answer(tmp_path, text, "--for", "C")
    assert row["clauses"] == ["%C has an exact inverse", "%C is a NaN, infinite or zero"]


@pytest.mark.parametrize("seed", range(6))
def test_every_value_agrees_with_the_answer(tmp_path, seed):
    """Integers of four bits, so that Python can work out the right answer."""
    rng = random.Random(seed)
    ops = {"add": int.__add__, "and": int.__and__, "or": int.__or__, "mul": int.__mul__}
    op, limit = rng.choice(sorted(ops)), rng.randrange(1, 15)
    source = f"%a = {op} i4 %x, %C; %r = icmp ule i4 %a, {limit}; %r"
    text = pair(source, "true", parameters="i4 noundef %x, i4 %C", type="i1")
    right = {c for c in range(16) if all(ops[op](x, c) % 16 <= limit for x in range(16))}
    row = answer(tmp_path, text, "--for", "C")
    admitted = set()
    if row["answer"] == "found":
        guard = "\n".join(["define i1 @f(i4 %C) {", *row["ir"], "ret i1 true\n}"])
        admitted = {
            c for c in range(16) if api.run(guard, [str(c)], allows="poison").allowed is False
        }
    assert admitted <= right
    assert row["outside"] == ("nothing" if admitted == right else "something")


def test_a_bound_is_exact(tmp_path):
    source = "%a = uitofp i8 %x to half; %r = fcmp ole half %a, %C; %r"
    row = answer(tmp_path, pair(source, "true", "", "i8 %x, half %C", "i1"), "--for", "C")
    assert row["clauses"] == ["|%C| >= 255.0 and %C is a positive normal or +inf"]


@pytest.mark.parametrize(
    ("source", "expected", "status"), [("%x", "always", 0), ("%r = fneg float %x; %r", "none", 1)]
)
def test_a_constant_that_does_not_matter(tmp_path, source, expected, status):
    finished = fpsem("precondition", "--json", "--for=y", write(tmp_path, pair(source, "%x")))
    assert (finished.rows[0]["answer"], finished.status) == (expected, status)


@pytest.mark.parametrize("type", [FloatType(FLOAT), FloatType(X86_FP80), IntType(8)], ids=str)
def test_the_ir_says_what_the_words_do(type):
    variable = Variable("C", type)
    tests = [*properties_of([variable]), conditions.bounded(variable, 0, "le", 5)]
    tests.append(conditions.in_classes(variable, 0, 6))
    writer, result = Writer(["C"]), "0"
    for at, each in enumerate(tests):
        bit = writer.value("bit", f"select i1 {each.write(writer)}, i16 {1 << at}, i16 0")
        result = writer.value("r", f"or i16 {result}, {bit}")
    text = "\n".join([f"define i16 @f({type} %C) {{", *writer.lines(), f"ret i16 {result}\n}}"])
    for point in points_for([variable], ())[::5]:
        [outcome] = api.run(text, [format_lane(type, point[0])]).outcomes
        assert int(str(outcome)) == sum(each.holds(point) << at for at, each in enumerate(tests))


def test_a_list_of_values_leaves_none_out():
    for each in properties_of([Variable("C", FloatType(HALF))]):
        if each.lanes:
            assert {lane for lane in range(1 << 16) if each.holds((lane,))} <= set(each.lanes)


@pytest.mark.parametrize(
    ("claim", "status", "wrong", "slack"),
    [("ninf nnorm", 0, [], ["snan", "nsub", "psub"]), ("nan", 1, ["qnan"], None)],
)
def test_the_classes_of_a_root(tmp_path, claim, status, wrong, slack):
    text = f"""define nofpclass({claim}) half @f(half nofpclass(nan) %x) {{
      %r = call half @llvm.sqrt.f16(half %x)
      ret half %r
    }}"""
    finished = fpsem("precondition", "--classes", "--json", write(tmp_path, text))
    [row] = finished.rows
    assert row["never"] == ["snan", "ninf", "nnorm", "nsub", "psub"]
    assert row["witnesses"]["nzero"] == {"%x": "-0.0"}
    assert (finished.status, row["wrong"]) == (status, wrong)
    assert slack is None or row["slack"] == slack


def test_a_bad_file_does_not_stop_the_classes_of_the_rest(tmp_path):
    path = write(tmp_path, "define half @f() {\n ret half 1.0\n}")
    finished = fpsem("precondition", "--classes", "--json", tmp_path / "missing.ll", path)
    assert (finished.status, [row["function"] for row in finished.rows]) == (2, ["f"])


@pytest.mark.parametrize(
    ("options", "message"), [((), "either --for"), (("--for=z",), "has no parameter %z")]
)
def test_bad_questions(tmp_path, options, message):
    finished = fpsem("precondition", write(tmp_path, pair("%x", "%x")), *options)
    assert (finished.status, message in finished.err) == (2, True)


@pytest.mark.parametrize(("marks", "premises"), [("", 1), ("noundef", 0)])
def test_values_that_an_attribute_makes_poison_are_not_left_out_in_silence(
    tmp_path, marks, premises
):
    parameters = f"i8 %x, i8 {marks} range(i8 0, 4) %C"
    text = pair(
        "%x", "%n = lshr i8 %C, 2; %r = add i8 %x, %n; %r", parameters=parameters, type="i8"
    )
    row = answer(tmp_path, text, "--for", "C")
    assert row["answer"] == "always"
    assert row["premises"] == ["%C has a value that its attributes allow"] * premises
