version: 1
says: One pick of the condition decides both lanes.
language: llvm
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
witnesses:
  - args: []
    shows: >-
      the target gives <0.0, 1.0>; the source allows <0.0, 0.0> (may differ at each use), <1.0,
      1.0> (may differ at each use)
source: |
  define <2 x float> @f() {
    %r = select i1 undef, <2 x float> zeroinitializer, <2 x float> <float 1.0, float 1.0>
    ret <2 x float> %r
  }
target: |
  define <2 x float> @f() {
    ret <2 x float> <float 0.0, float 1.0>
  }
