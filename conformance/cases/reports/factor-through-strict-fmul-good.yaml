version: 1
says: With nnan the infinite case is poison, and nsz covers the sign of zero.
report: https://github.com/llvm/llvm-project/issues/70561
language: llvm
undef_inputs: false
verdicts: {llvm-22: valid, llvm-2018: valid, llvm-19: valid, llvm-trunk: valid, alive2: valid, opt-22: valid}
source: |
  define float @f(float %v) {
    %none = fmul float %v, 0.0
    %out = fsub nnan nsz float %v, %none
    ret float %out
  }
target: |
  define float @f(float %v) {
    ret float %v
  }
