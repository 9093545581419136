version: 1
says: The divisor is never below zero, but it is -0.0, which makes the quotient -inf.
report: https://github.com/llvm/llvm-project/issues/58046
language: llvm
undef_inputs: false
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
witnesses:
  - args: ["0"]
    shows: the target gives false; the source allows true
source: |
  define i1 @f(i8 %n) {
    %f = uitofp i8 %n to float
    %zero = fmul float %f, -0.0
    %inv = fdiv float 1.0, %zero
    %neg = fcmp olt float %inv, 0.0
    ret i1 %neg
  }
target: |
  define i1 @f(i8 %n) {
    ret i1 false
  }
