"""However a file is damaged, all that fpsem does with it outside a worker ends in a clear error.

FPSEM_FUZZ_ROUNDS sets the number of tries, and FPSEM_FUZZ_SEEDS a folder of files to damage.
"""

import contextlib
import os
import re
import warnings
from pathlib import Path

from hypothesis import HealthCheck, given, note, settings
from hypothesis import strategies as st

from fpsem.batch import narrowing
from fpsem.batch.plan import Plan, Selection
from fpsem.errors import FpsemError
from fpsem.studies.tasks import Options
from fpsem.syntax.mlir import parser
from tests.docs.blocks import DOCS
from tests.syntax.llvm.samples import EVERYTHING, MEMORY
from tests.syntax.llvm.test_fuzz import ODDITIES
from tests.syntax.llvm.test_invokes import CALLER, PLAIN

TESTS = Path(__file__).parent.parent
ROUNDS = int(os.environ.get("FPSEM_FUZZ_ROUNDS", "200"))
SIZES = ["0", "-1", "1", "65537", "4294967296", str(2**63), str(2**64), "9" * 400]
ODD = [*ODDITIES, "?", "[4]", "vscale x ", "ptr", "{", "}", "<", ">", "\n", "[[X:%.*]]", "{{", "> "]
WITH_CHECKS = """\
; RUN: opt -passes=instcombine -S < %s | FileCheck %s --check-prefixes=CHECK,ONE
define float @src(float %x, i1 %c) #0 {
; CHECK-LABEL: define float @src(
; CHECK-SAME: float [[X:%.*]], i1 {{%.*}}) #[[ATTR0:[0-9]+]] {
; CHECK-NEXT:  [[ENTRY:.*:]]
; ONE-NEXT:    [[R:%.*]] = fneg float [[X]], !fpmath [[META0:![0-9]+]]
; CHECK-NEXT:    ret float [[R]]
;
entry:
  %r = fmul float %x, -1.0
  ret float %r
}
attributes #0 = { nounwind }
; CHECK: attributes #[[ATTR0]] = { nounwind }
; CHECK: [[META0]] = !{float 2.500000e+00}
"""


def seeds():
    folder = os.environ.get("FPSEM_FUZZ_SEEDS")
    found = (
        Path(folder).rglob("*") if folder else [*TESTS.rglob("*.mlir"), *DOCS.glob("examples/*")]
    )
    paths = sorted(path for path in found if path.suffix in (".ll", ".mlir", ".py", ".md"))
    texts = [(path.name, path.read_text(encoding="utf-8")) for path in paths]
    texts += [("a.ll", EVERYTHING), ("a.ll", MEMORY), ("a.md", f"- ```llvm\n{MEMORY}```\n")]
    texts += [
        ("a.ll", f"{CALLER}{PLAIN}\n@src2 = alias i8, ptr @g\n@tgt2 = alias i8, ptr @src")
    ] * 3
    texts += [("test.ll", WITH_CHECKS)] * (len(texts) // 10)
    return [(name, re.findall(r"\s+|[0-9]+|[%@!#.A-Za-z_]+|.", text)) for name, text in texts]


SEEDS = seeds()


def damaged(random):
    name, original = random.choice(SEEDS)
    pieces = list(original)
    numbers = [at for at, piece in enumerate(pieces) if piece.isdigit()]
    for _ in range(random.choice((1, 1, 2, 4))):
        at = random.randrange(len(pieces))
        if numbers and random.random() < 0.2:
            pieces[random.choice(numbers)] = random.choice(SIZES)
        elif numbers and random.random() < 0.2:  # everywhere, so that the types still agree
            old, new = pieces[random.choice(numbers)], random.choice(SIZES)
            pieces = [new if piece == old else piece for piece in pieces]
        else:
            run = "".join(original[(start := random.randrange(len(original))) : start + 12])
            other = random.choice((random.choice(original), random.choice(ODD), run))
            pieces[at] = random.choice(("", other, other + pieces[at], pieces[at] * 100))
    return name, "".join(pieces)


@settings(
    max_examples=ROUNDS,
    deadline=None,
    derandomize=True,
    database=None,
    suppress_health_check=list(HealthCheck),
)
@given(random=st.randoms(use_true_random=True))
def test_damaged_files(monkeypatch, random):
    name, text = damaged(random)
    note(f"{name}:\n{text}")
    monkeypatch.setattr(narrowing, "_WORTH_NARROWING", 0)
    monkeypatch.setattr(parser, "_PARSED_AT_ONCE", random.choice((0, len(text))))
    named = random.choice(([], ["src"]))
    plan = Plan(Options(), Selection(functions=named, from_checks="CHECK-LABEL" in text))
    with contextlib.suppress(FpsemError), warnings.catch_warnings(action="ignore"):
        plan.add_text(text, name)
