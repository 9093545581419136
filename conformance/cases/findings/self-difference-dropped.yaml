version: 1
says: >-
  The inner subtraction has no flags, so its NaN for an infinite x must stay.
made_by: opt 22.1.8 -passes=instcombine
language: llvm
undef_inputs: false
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: licensed}
witnesses:
  - args: ["inf", "1.0"]
source: |
  define double @f(double %x, double %y) {
    %none = fsub double %x, %x
    %r = fsub reassoc nsz double %none, %y
    ret double %r
  }
target: |
  define double @f(double %x, double %y) {
    %r = fneg reassoc nsz double %y
    ret double %r
  }
