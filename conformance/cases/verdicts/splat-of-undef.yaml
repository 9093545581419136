version: 1
says: >-
  Each lane of a shuffle picks from an undef lane anew, or scalarising it would be wrong.
language: llvm
verdicts: {llvm-22: valid, llvm-2018: valid, llvm-19: valid, llvm-trunk: valid, alive2: valid, opt-22: valid}
source: |
  define <2 x half> @f(half %x) {
    %one = insertelement <2 x half> poison, half %x, i64 0
    %both = shufflevector <2 x half> %one, <2 x half> poison, <2 x i32> zeroinitializer
    ret <2 x half> %both
  }
target: |
  define <2 x half> @f(half %x) {
    %one = insertelement <2 x half> poison, half %x, i64 0
    %both = insertelement <2 x half> %one, half %x, i64 1
    ret <2 x half> %both
  }
