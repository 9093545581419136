version: 1
language: llvm
undef_inputs: false
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
witnesses:
  - args: ["-1.765627846308007", "1.765627846308007", "0.1"]
    shows: the target gives 0.10000000000000009; the source allows 0.1
source: |
  define double @f(double %x, double %y, double %z) {
    %t0 = fadd double %x, %y
    %t1 = fadd double %t0, %z
    ret double %t1
  }
target: |
  define double @f(double %x, double %y, double %z) {
    %t0 = fadd double %y, %z
    %t1 = fadd double %x, %t0
    ret double %t1
  }
