version: 1
language: llvm
undef_inputs: false
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
witnesses:
  - args: ["inf", "1e-45", "0.5"]
    shows: the target gives nan; the source allows inf
source: |
  define float @f(float %x, float %y, float %z) {
    %t0 = fmul float %x, %y
    %t1 = fmul float %t0, %z
    ret float %t1
  }
target: |
  define float @f(float %x, float %y, float %z) {
    %t0 = fmul float %y, %z
    %t1 = fmul float %x, %t0
    ret float %t1
  }
