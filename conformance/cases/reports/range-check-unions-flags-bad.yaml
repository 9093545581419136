version: 1
says: >-
  The merged test inherits ninf from a comparison that the short-circuit did not always consult.
report: https://github.com/llvm/llvm-project/issues/113123
language: llvm
undef_inputs: false
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
witnesses:
  - args: ["-inf"]
    shows: the target gives poison; the source allows false
source: |
  define i1 @f(float %v) {
    %above = fcmp ogt float %v, -2.0
    %below = fcmp ninf olt float %v, 2.0
    %in = select i1 %above, i1 %below, i1 false
    ret i1 %in
  }
target: |
  define i1 @f(float %v) {
    %mag = call ninf float @llvm.fabs.f32(float %v)
    %in = fcmp ninf olt float %mag, 2.0
    ret i1 %in
  }
  declare float @llvm.fabs.f32(float)
