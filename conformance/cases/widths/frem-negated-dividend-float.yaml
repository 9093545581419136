version: 1
language: llvm
undef_inputs: false
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
witnesses:
  - args: ["1.0", "1.0"]
    shows: the target gives 0.0; the source allows -0.0
source: |
  define float @f(float %x, float %y) {
    %t0 = fneg float %x
    %t1 = frem float %t0, %y
    ret float %t1
  }
target: |
  define float @f(float %x, float %y) {
    %t0 = frem float %x, %y
    ret float %t0
  }
