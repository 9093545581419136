"""Text that uses every construct the reader models, and ways to compare what was read."""

from attrs import astuple, evolve

from fpsem.errors import Location
from fpsem.syntax import read_text

NOWHERE = Location("", 0)

EVERYTHING = r"""
; RUN: opt -S < %s | FileCheck %s
source_filename = "a;b.c"
target datalayout = "E-m:e-i64:64"

%pair = type { float, [2 x <2 x half>] }
%list = type { i32, ptr }
$shared = comdat any
@table = internal constant [2 x float] [float 1.0, float 2.0], align 4

define dso_local noundef nofpclass(nan ninf) float @arithmetic(float noundef %x, float %"a b") #0 {
  %1 = fadd fast float %x, 1.000000e+00
  %2 = fdiv nnan arcp float %1, %"a b", !fpmath !0
  %3 = fneg nsz float %2
  %4 = fcmp ninf ult float %3, 0x7FF4000000000000
  %5 = select nnan i1 %4, float %3, float undef
  %6 = freeze float %5
  %7 = fpext contract float %6 to x86_fp80
  %8 = fmul x86_fp80 %7, 0xK3FFF8000000000000000
  %9 = fpext x86_fp80 %8 to fp128
  %10 = frem fp128 %9, 0xL00000000000000014000000000000000
  %11 = fptrunc fp128 %10 to float
  ret float %11
}

define weak range(i8 -3, 9) i8 @integers(i8 signext range(i8 1, 0) %a, i8 returned %b) {
entry:
  %sum = add nuw nsw i8 %a, -1
  %or = or disjoint i8 %sum, %b
  %shift = lshr exact i8 %or, 1
  %wide = zext nneg i8 %shift to i128
  %narrow = trunc nuw i128 %wide to i8
  %test = icmp samesign ult i8 %narrow, 7
  br i1 %test, label %loop, label %"the end", !prof !2
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ], [ %next, %loop ]
  %next = sub i8 %i, 1
  switch i8 %next, label %loop [
    i8 -128, label %loop
    i8 3, label %never
    i8 4, label %last
  ]
never:
  unreachable
last:
  br label %"the end"
"the end":
  ret i8 %b
}

define linkonce_odr %pair @aggregates(<4 x half> %v, i64 %i) comdat($shared) {
  %a = shufflevector <4 x half> %v, <4 x half> splat (half 0xH3C01), <2 x i32> <i32 7, i32 poison>
  %b = extractelement <2 x half> %a, i64 %i
  %c = insertelement <2 x half> <half undef, half -0.0>, half %b, i32 0
  %d = bitcast <2 x half> %c to <2 x bfloat>
  %e = fsub <2 x bfloat> %d, <bfloat 0xR7FC1, bfloat poison>
  %f = extractvalue [3 x i8] c"a\0A\\", 2
  %g = insertvalue %pair { float 0.5, [2 x <2 x half>] zeroinitializer }, <2 x half> %c, 1, 0
  ret %pair %g
}

define void @calls(double %x) strictfp "no-builtin-sin" {
  %a = call double @llvm.experimental.constrained.fadd.f64(double %x, double 0.1,
      metadata !"round.upward", metadata !"fpexcept.strict") strictfp
  %b = call i1 @llvm.experimental.constrained.fcmp.f64(double %a, double %x,
      metadata !"olt", metadata !"fpexcept.ignore") strictfp
  %c = tail call afn nofpclass(zero) double @sin(double noundef %a) nobuiltin strictfp
  %d = call range(i32 0, 50) i32 (i32, ...) @log(i32 1, double %c) strictfp, !range !1
  ret void
}

declare double @sin(double) nounwind willreturn memory(none)
declare i32 @log(i32, ...)

attributes #0 = { noinline "denormal-fp-math"="preserve-sign,ieee" "target-cpu"="x86-64" }

!0 = !{float 2.5}
!1 = !{i32 0, i32 2, i32 5, i32 9}
!2 = !{!"branch_weights", i32 1, i32 9}
"""


MEMORY = r"""
target datalayout = "E-p:32:32-p1:16:16-i64:64"
%node = type { i8, [2 x %pair], ptr }
%pair = type <{ i16, double }>
@table = internal unnamed_addr constant [3 x float] [float 1.0, float 0.0, float undef]
@links = global { ptr, [3 x i8], ptr } { ptr getelementptr (i8, ptr @second, i32 4),
  [3 x i8] c"a\00b", ptr @callee }
@second = internal alias float, getelementptr (float, ptr @table, i32 1)
@far = external addrspace(1) global <2 x half>, align 8
@given = externally_initialized global i32 3

declare noalias ptr @allocate(i32 allocalign,
  ptr captures(address, ret: address, provenance)) allocsize(0)

define void @callee(ptr sret(%pair) align 4 writable dead_on_unwind %out,
    ptr byval(%node) %in) memory(argmem: write) {
  %pair = load { i8, double }, ptr %in, align 1
  store { i8, double } %pair, ptr %out
  ret void
}

define nonnull ptr @memory(ptr noalias nocapture readonly dereferenceable(8) %p,
    ptr initializes((0, 4), (8, 12)) %q, i64 %i, <2 x i1> %m) {
entry:
  %slot = alloca %node, i32 2
  call void @llvm.lifetime.start.p0(i64 -1, ptr %slot)
  call void @llvm.experimental.noalias.scope.decl(metadata !5)
  %field = getelementptr inbounds nuw %node, ptr %slot, i32 1, i32 1, i64 %i, i32 1
  %x = load double, ptr %p, align 8, !tbaa !3, !alias.scope !5, !nofpclass !{i32 3}, !noundef !{}
  store volatile double %x, ptr %field, !tbaa !4, !noalias !5, !nontemporal !{i32 1}
  %bytes = load i32, ptr @given, !invariant.load !{}
  store i32 %bytes, ptr %q
  %next = load ptr, ptr @links, !nonnull !{}, !align !{i64 4}, !dereferenceable !{i64 4}
  %halves = load <2 x half>, ptr addrspace(1) @far
  call void @llvm.memcpy.p0.p0.i32(ptr align 4 %q, ptr %p, i32 8, i1 false), !noalias !5
  %places = getelementptr float, ptr @second, <2 x i32> <i32 0, i32 1>
  %v = call <2 x float> @llvm.masked.gather.v2f32.v2p0(<2 x ptr> %places, i32 4,
    <2 x i1> %m, <2 x float> poison)
  call void @llvm.matrix.column.major.store.v2f32.i32(<2 x float> %v, ptr %q,
    i32 2, i1 false, i32 2, i32 1)
  %old = atomicrmw fadd ptr %q, float 1.0 syncscope("one") seq_cst
  %swapped = cmpxchg weak ptr %q, i32 0, i32 1 acquire monotonic
  %word = load atomic i32, ptr %q acquire, align 4
  store i32 %word, ptr %slot
  %number = ptrtoint ptr %next to i32
  %same = bitcast ptr %next to ptr
  %less = icmp ult ptr %same, null
  br i1 %less, label %exit, label %more
more:
  %new = call ptr @allocate(i32 %number, ptr inttoptr (i32 0 to ptr))
  br label %exit
exit:
  %r = phi ptr [ @table, %entry ], [ %new, %more ]
  ret ptr %r
}

!0 = !{!"root"}
!1 = !{!"double", !0, i64 0}
!2 = !{!"struct", !1, i64 0, !1, i64 8}
!3 = !{!2, !1, i64 8}
!4 = !{!2, !1, i64 0}
!5 = !{!6}
!6 = distinct !{!6, !7}
!7 = distinct !{!7}
"""


def structure(function):
    """All that a function says, without where it says it or who may call it."""
    blocks = [
        (
            block.label,
            [astuple(evolve(each, location=NOWHERE), recurse=False) for each in block.instructions],
        )
        for block in function.blocks
    ]
    return astuple(evolve(function, location=NOWHERE, blocks=blocks, linkage=""), recurse=False)


def definitions(text):
    functions = read_text(text).functions
    return {name: structure(each) for name, each in functions.items() if each.is_defined}


def wrap(body, parameters="float %x, i32 %n, <2 x float> %v", rest=""):
    """Make a function of a body, which then begins on line 2."""
    return f"define void @f({parameters}) {{\n{body}\nret void\n}}\n{rest}"


def instructions(body, **options):
    function = read_text(wrap(body, **options)).functions["f"]
    assert function.unsupported is None
    return list(function.instructions())[:-1]
