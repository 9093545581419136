import pytest

from tests.cli.commands import fpsem, write

SUBTRACT = "  %r = fsub float %x, %y.1\n  ret float %r\n"


def a_test(checks, body=SUBTRACT, header="float @f(float %x, float %y.1)", rest=""):
    comments = "".join(f"; {line.strip()}\n" for line in checks.strip().split("\n"))
    return f"define {header} {{\n{comments};\n{body}}}\n{rest}"


def rows(folder, text, *options):
    finished = fpsem("check", "--from-checks", "--json", write(folder, text), *options)
    assert finished.rows, finished.err
    return finished.rows


@pytest.mark.parametrize(
    ("label", "first", "second"),
    [
        ("CHECK-LABEL: @f(", "[[X:%.*]]", "[[Y_1:%.*]]"),
        ("CHECK-LABEL: @f(", "%x", "%y.1"),
        (
            "CHECK-LABEL: define float @f(\nCHECK-SAME: float [[A:%.*]], float [[B:%.*]]) {",
            "[[A]]",
            "[[B]]",
        ),
        (
            "CHECK-LABEL: define {{[^@]+}}@f\nCHECK-SAME: (float [[A:%.*]], float [[B:%.*]]) {",
            "[[A]]",
            "[[B]]",
        ),
    ],
)
def test_each_capture_is_its_own_parameter(tmp_path, label, first, second):
    for operands, verdict in (((first, second), "valid"), ((second, first), "invalid")):
        checks = f"""{label}
            CHECK-NEXT: [[TMP1:%.*]] = fsub float {", ".join(operands)}
            CHECK-NEXT: ret float [[TMP1]]"""
        assert [row["verdict"] for row in rows(tmp_path, a_test(checks))] == [verdict]


def test_the_target_keeps_the_lines_of_the_test(tmp_path):
    [row] = rows(tmp_path, a_test("CHECK-LABEL: @f(\nCHECK-NEXT: ret float [[X:%.*]]"))
    [step] = row["counterexample"]["target"]
    assert (step["instruction"], step["line"]) == ("ret float %x", 3)


@pytest.mark.parametrize(
    "blocks",
    [
        """CHECK-NEXT: br i1 [[C:%.*]], label [[IF_THEN:%.*]], label [[TMP1:%.*]]
        CHECK: if.then:
        CHECK-NEXT: br label [[TMP1]]
        CHECK: 1:
        CHECK-NEXT: [[R:%.*]] = phi float [ [[X:%.*]], [[IF_THEN]] ], [ 1.0, [[TMP0:%.*]] ]""",
        """CHECK-NEXT: [[ENTRY:.*]]:
        CHECK-NEXT: br i1 [[C:%.*]], label %[[THEN:.*]], label %[[END:.*]]
        CHECK: [[THEN]]:
        CHECK-NEXT: br label %[[END]]
        CHECK: [[END]]:
        CHECK-NEXT: [[R:%.*]] = phi float [ [[X:%.*]], %[[THEN]] ], [ 1.0, %[[ENTRY]] ]""",
        """CHECK-NEXT: [[ENTRY:.*:]]
        CHECK-NEXT: [[R:%.*]] = select i1 [[C:%.*]], float [[X:%.*]], float 1.0""",
    ],
)
def test_blocks(tmp_path, blocks):
    checks = f"CHECK-LABEL: @f(\n{blocks}\nCHECK-NEXT: ret float [[R]]"
    body = "  %r = select i1 %c, float %x, float 1.0\n  ret float %r\n"
    [row] = rows(tmp_path, a_test(checks, body, "float @f(i1 noundef %c, float %x)"))
    assert row["verdict"] == "valid"


@pytest.mark.parametrize(
    ("checks", "reason"),
    [
        ("CHECK: ret float [[X:%.*]]", "may skip instructions"),
        ("CHECK-NOT: fsub\nCHECK-NEXT: ret float %x", "CHECK-NOT on line 3"),
        ("CHECK-NEXT: ret float {{.*}}", "{{.*}} stands for unknown text"),
        ("CHECK-NEXT: ret float [[Z:%.*]]", "what [[Z]] stands for"),
        ("CHECK-NEXT: [[R:%.*]] = fsub\nCHECK-NEXT: ret float [[R]]", "expected"),
        ("CHECK-NEXT: [[R:%.*]] = fneg float [[X:%.*]]", ""),
        ("CHECK-NEXT: ret <2 x float> <float 1.0", ""),
        ("", "no instructions"),
    ],
)
def test_lines_that_are_no_function_do_not_stop_the_rest(tmp_path, checks, reason):
    whole = a_test("CHECK-LABEL: @g(\nCHECK-NEXT: ret i8 1", "  ret i8 1\n", "i8 @g()")
    first, second = rows(tmp_path, a_test(f"CHECK-LABEL: @f(\n{checks}", rest=whole))
    assert (first["verdict"], second["verdict"]) == ("unsupported", "valid")
    assert "do not make a whole function" in first["message"]
    assert reason in first["message"]


def test_each_run_that_expects_something_else_is_a_pair(tmp_path):
    runs = """\
; RUN: opt -S < %s | FileCheck %s --check-prefixes=CHECK,OLD
; RUN: opt -S < %s | \\
; RUN:   FileCheck %s -check-prefix CHECK -check-prefix=NEW
"""
    checks = """OLD-LABEL: @f(
        OLD-NEXT: ret i8 1
        NEW-LABEL: @f(
        NEW-NEXT: ret i8 2
        UNUSED-LABEL: @f(
        UNUSED-NEXT: ret i8 3"""
    shared = a_test("CHECK-LABEL: @g(\nCHECK-NEXT: ret i8 1", "  ret i8 1\n", "i8 @g()")
    found = rows(tmp_path, runs + a_test(checks, "  ret i8 1\n", "i8 @f()", shared))
    assert [(row["target_function"], row["verdict"]) for row in found] == [
        ("f [CHECK,OLD]", "valid"),
        ("f [CHECK,NEW]", "invalid"),
        ("g", "valid"),
    ]


def test_the_layout_of_the_run_line_counts(tmp_path):
    body = "  %r = bitcast <2 x i8> <i8 1, i8 0> to i16\n  ret i16 %r\n"
    test = a_test("CHECK-LABEL: @f(\nCHECK-NEXT: ret i16 256", body, "i16 @f()")
    for layout, verdict in (("E", "valid"), ("e", "invalid")):
        [row] = rows(tmp_path, f'; RUN: opt -data-layout="{layout}" | FileCheck %s\n{test}')
        assert row["verdict"] == verdict


@pytest.mark.parametrize(
    ("group", "verdict", "premises"),
    [
        ("; CHECK: attributes #[[ATTR0]] = { noreturn }\n", "invalid", 0),
        ("; CHECK: attributes #[[ATTR0]] = { cold }\n", "valid", 0),
        ("", "valid", 1),
    ],
)
def test_attribute_groups(tmp_path, group, verdict, premises):
    checks = """CHECK-LABEL: @f(
        CHECK-NEXT: call void @use(float [[X:%.*]]) #[[ATTR0:[0-9]+]]
        CHECK-NEXT: ret void"""
    body = "  call void @use(float %x)\n  ret void\n"
    text = a_test(checks, body, "void @f(float %x)", f"declare void @use(float)\n{group}")
    [row] = rows(tmp_path, text)
    assert (row["verdict"], len(row["premises"])) == (verdict, premises)


def test_a_library_function_that_only_the_target_calls(tmp_path):
    checks = """CHECK-LABEL: @f(
        CHECK-NEXT: [[R:%.*]] = call float @fminf(float [[X:%.*]], float 1.0), !prof [[P:![0-9]+]]
        CHECK-NEXT: ret float [[X]]"""
    [row] = rows(tmp_path, a_test(checks, "  ret float %x\n"))
    assert row["verdict"] == "valid"


def test_a_file_without_checks_is_an_error(tmp_path):
    finished = fpsem("check", "--from-checks", write(tmp_path, a_test("nothing")))
    assert finished.status == 2
    assert "no CHECK-LABEL" in finished.err


@pytest.mark.parametrize(
    "written", ["denormal_fpenv(preservesign)", '"denormal-fp-math"="preserve-sign"', "#0"]
)
def test_a_group_that_no_line_shows_has_the_source_s_modes(tmp_path, written):
    checks = """CHECK-LABEL: define float @f(
        CHECK-SAME: float [[X:%.*]]) #[[ATTR0:[0-9]+]] {
        CHECK-NEXT: [[R:%.*]] = fmul float [[X]], 2.0
        CHECK-NEXT: ret float [[R]]"""
    body = "  %r = fmul float 2.0, %x\n  ret float %r\n"
    rest = "attributes #0 = { denormal_fpenv(dynamic) }\n"
    [row] = rows(tmp_path, a_test(checks, body, f"float @f(float %x) {written}", rest))
    assert (row["verdict"], len(row["premises"])) == ("valid", 1)


def of_one_parameter(checks, rest=""):
    return a_test(checks, "  ret float %x\n", "float @f(float %x)", rest)


@pytest.mark.parametrize(
    ("checks", "verdict"),
    [
        ("CHECK-NEXT: ret float [[A:%.*]]", "valid"),
        ("CHECK-NEXT: ret float [[C:.*]]", "unsupported"),
        ("CHECK-NEXT: ret float [[X:0x.*]]", "unsupported"),
        ("CHECK-NEXT: ret float [[DEFINED_ELSEWHERE]]", "unsupported"),
        ("CHECK-NEXT: [[V:%.*]] = fneg float %x\nCHECK-NEXT: ret float [[W:%.*]]", "unsupported"),
    ],
)
def test_a_capture_that_may_be_something_else_is_not_the_parameter(tmp_path, checks, verdict):
    [row] = rows(tmp_path, of_one_parameter(f"CHECK-LABEL: @f(\n{checks}"))
    assert row["verdict"] == verdict


@pytest.mark.parametrize(
    ("label", "verdict"),
    [
        ("CHECK-LABEL: define float @f(float %x", "valid"),
        ("CHECK-LABEL: define {{.*}} @f({{.*}})", "valid"),
        ("CHECK-LABEL: define float @f\nCHECK-SAME: (float [[X:%.*]])", "valid"),
        ("CHECK-LABEL: define nofpclass(nan) float @f(", "invalid"),
        ("CHECK-LABEL: @f(float nofpclass(nan) [[X:%.*]])", "invalid"),
        ("CHECK-LABEL: @f(float [[X:%.*]]) noreturn", "invalid"),
        ("CHECK: Function Attrs: noreturn\nCHECK-LABEL: @f(", "invalid"),
        ("CHECK: Function Attrs: noreturn\nCHECK: declare void @g()\nCHECK-LABEL: @f(", "valid"),
        ("CHECK-LABEL: @f(float nofpclass(nan)", "unsupported"),
    ],
)
def test_what_part_of_a_header_shows_counts(tmp_path, label, verdict):
    [row] = rows(tmp_path, of_one_parameter(f"{label}\nCHECK-NEXT: ret float [[X]]"))
    assert row["verdict"] == verdict


@pytest.mark.parametrize(
    ("directive", "verdict"),
    [
        ("CHECK-NEXT{LITERAL}:", "invalid"),
        ("now CHECK-NEXT:", "invalid"),
        ("COM: CHECK-NEXT:", "valid"),
        ("FIXME-CHECK-NEXT:", "valid"),
    ],
)
def test_a_directive_counts_if_filecheck_would_see_it(tmp_path, directive, verdict):
    checks = f"""CHECK-LABEL: @f(
        {directive} call void @llvm.assume(i1 false)
        CHECK-NEXT: ret float %x"""
    [row] = rows(tmp_path, of_one_parameter(checks))
    assert row["verdict"] == verdict


def test_a_run_on_another_file_is_unsupported(tmp_path):
    run = "; RUN: opt -S < %S/Inputs/other.ll | FileCheck %s\n"
    [row] = rows(tmp_path, run + of_one_parameter("CHECK-LABEL: @f(\nCHECK-NEXT: ret float %x"))
    assert row["verdict"] == "unsupported"


@pytest.mark.parametrize(
    ("line", "premises"),
    [
        ("@g = constant float 1.0", 0),
        ("@[[G:[a-z]+]] = constant float 1.0", 0),
        ("@g = constant float 2.0", 1),
        ("declare float @h(float)", 0),
        ("declare nofpclass(nan) float @h(float)", 1),
    ],
)
def test_a_symbol_that_the_checks_change_is_a_premise(tmp_path, line, premises):
    body = "%v = load float, ptr @g\n%r = call float @h(float %v)\nret float %r\n"
    checks = "CHECK-LABEL: @f(" + "".join(f"\nCHECK-NEXT: {each}" for each in body.splitlines())
    symbols = f"@g = constant float 1.0\ndeclare float @h(float)\n; CHECK: {line}\n"
    [row] = rows(tmp_path, symbols + a_test(checks, body, "float @f()"))
    assert sum("CHECK line differs" in each for each in row["premises"]) == premises


def test_runs_that_differ_in_a_callee_are_two_pairs(tmp_path):
    runs = "".join(f"; RUN: FileCheck %s --check-prefixes=CHECK,{each}\n" for each in "AB")
    checks = "A-LABEL: @g(\nA-NEXT: ret i8 1\nB-LABEL: @g(\nB-NEXT: ret i8 2"
    callee = a_test(checks, "ret i8 1\n", "i8 @g()")
    checks = "CHECK-LABEL: @f(\nCHECK-NEXT: %r = call i8 @g()\nCHECK-NEXT: ret i8 %r"
    text = runs + a_test(checks, "%r = call i8 @g()\nret i8 %r\n", "i8 @f()", callee)
    found = rows(tmp_path, text, "--func", "f")
    assert [row["verdict"] for row in found] == ["valid", "invalid"]
