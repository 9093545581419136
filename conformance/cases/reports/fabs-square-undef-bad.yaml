version: 1
says: Each use of an undef argument may differ, so without the fabs the square can be negative.
report: https://github.com/llvm/llvm-project/issues/47287
made_by: opt 22.1.8 -passes=instcombine
language: llvm
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: valid}
witnesses:
  - args: ["undef"]
    shows: >-
      the target gives -1.0; the source allows 0.0 (may differ at each use), inf (may differ at
      each use), positive subnormal values, such as 6e-08 (may differ at each use), and more
source: |
  define half @f(half %v) {
    %mag = call half @llvm.fabs.f16(half %v)
    %sq = fmul half %mag, %mag
    ret half %sq
  }
  declare half @llvm.fabs.f16(half)
target: |
  define half @f(half %v) {
    %sq = fmul half %v, %v
    ret half %sq
  }
