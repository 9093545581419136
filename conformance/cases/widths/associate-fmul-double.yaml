version: 1
language: llvm
undef_inputs: false
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
witnesses:
  - args: ["2.0", "1.7976931348623157e+308", "0.0"]
    shows: the target gives 0.0; the source allows NaN, either sign, payload 0
source: |
  define double @f(double %x, double %y, double %z) {
    %t0 = fmul double %x, %y
    %t1 = fmul double %t0, %z
    ret double %t1
  }
target: |
  define double @f(double %x, double %y, double %z) {
    %t0 = fmul double %y, %z
    %t1 = fmul double %x, %t0
    ret double %t1
  }
