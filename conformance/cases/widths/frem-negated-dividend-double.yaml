version: 1
language: llvm
undef_inputs: false
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
witnesses:
  - args: ["1.0", "1.0"]
    shows: the target gives 0.0; the source allows -0.0
source: |
  define double @f(double %x, double %y) {
    %t0 = fneg double %x
    %t1 = frem double %t0, %y
    ret double %t1
  }
target: |
  define double @f(double %x, double %y) {
    %t0 = frem double %x, %y
    ret double %t0
  }
