version: 1
says: Loosening the comparison sends +0.0 to the -0.0 arm.
report: https://github.com/llvm/llvm-project/issues/57357
language: llvm
undef_inputs: false
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
witnesses:
  - args: ["0.0"]
    shows: the target gives -0.0; the source allows 0.0
source: |
  define float @f(float %v) {
    %neg = fcmp olt float %v, 0.0
    %out = select i1 %neg, float -0.0, float %v
    ret float %out
  }
target: |
  define float @f(float %v) {
    %neg = fcmp ole float %v, 0.0
    %out = select i1 %neg, float -0.0, float %v
    ret float %out
  }
