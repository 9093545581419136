version: 1
says: The merged test keeps only the flags of the comparison that is always consulted.
report: https://github.com/llvm/llvm-project/issues/113123
language: llvm
undef_inputs: false
verdicts: {llvm-22: valid, llvm-2018: valid, llvm-19: valid, llvm-trunk: valid, alive2: valid, opt-22: valid}
source: |
  define i1 @f(float %v) {
    %above = fcmp ogt float %v, -2.0
    %below = fcmp ninf olt float %v, 2.0
    %in = select i1 %above, i1 %below, i1 false
    ret i1 %in
  }
target: |
  define i1 @f(float %v) {
    %mag = call float @llvm.fabs.f32(float %v)
    %in = fcmp olt float %mag, 2.0
    ret i1 %in
  }
  declare float @llvm.fabs.f32(float)
