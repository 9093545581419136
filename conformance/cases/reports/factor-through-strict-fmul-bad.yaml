version: 1
says: The multiplication lacks reassoc, so its NaN for an infinite input cannot be factored away.
report: https://github.com/llvm/llvm-project/issues/70561
made_by: opt 22.1.8 -passes=instcombine
language: llvm
undef_inputs: false
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: licensed}
witnesses:
  - args: ["inf"]
    shows: the target gives inf; the source allows NaN, either sign, payload 0
source: |
  define float @f(float %v) {
    %none = fmul float %v, 0.0
    %out = fsub reassoc nsz float %v, %none
    ret float %out
  }
target: |
  define float @f(float %v) {
    ret float %v
  }
