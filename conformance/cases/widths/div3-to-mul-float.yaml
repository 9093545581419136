version: 1
language: llvm
undef_inputs: false
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
witnesses:
  - args: ["5.0"]
    shows: the target gives 1.6666667; the source allows 1.6666666
source: |
  define float @f(float %x) {
    %t0 = fdiv float %x, 0x4008000000000000
    ret float %t0
  }
target: |
  define float @f(float %x) {
    %t0 = fmul float %x, 0x3FD5555560000000
    ret float %t0
  }
