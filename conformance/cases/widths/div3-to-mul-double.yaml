version: 1
language: llvm
undef_inputs: false
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
witnesses:
  - args: ["5.0"]
    shows: the target gives 1.6666666666666665; the source allows 1.6666666666666667
source: |
  define double @f(double %x) {
    %t0 = fdiv double %x, 0x4008000000000000
    ret double %t0
  }
target: |
  define double @f(double %x) {
    %t0 = fmul double %x, 0x3FD5555555555555
    ret double %t0
  }
