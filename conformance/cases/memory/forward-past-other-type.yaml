version: 1
says: >-
  By the type tags, an int never overlaps a float.
language: llvm
undef_inputs: false
verdicts: {llvm-22: valid, llvm-2018: valid, llvm-19: valid, llvm-trunk: valid, alive2: valid, opt-22: valid}
source: |
  define float @f(ptr %p, ptr %q, float %x) {
    store float %x, ptr %p, !tbaa !4
    store i32 0, ptr %q, !tbaa !5
    %r = load float, ptr %p, !tbaa !4
    ret float %r
  }
  !0 = !{!"root"}
  !1 = !{!"char", !0, i64 0}
  !2 = !{!"float", !1, i64 0}
  !3 = !{!"int", !1, i64 0}
  !4 = !{!2, !2, i64 0}
  !5 = !{!3, !3, i64 0}
  !6 = !{!1, !1, i64 0}
target: |
  define float @f(ptr %p, ptr %q, float %x) {
    store float %x, ptr %p, !tbaa !4
    store i32 0, ptr %q, !tbaa !5
    ret float %x
  }
  !0 = !{!"root"}
  !1 = !{!"char", !0, i64 0}
  !2 = !{!"float", !1, i64 0}
  !3 = !{!"int", !1, i64 0}
  !4 = !{!2, !2, i64 0}
  !5 = !{!3, !3, i64 0}
  !6 = !{!1, !1, i64 0}
