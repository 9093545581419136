version: 1
says: The quotient is -inf for every input.
report: https://github.com/llvm/llvm-project/issues/58046
language: llvm
undef_inputs: false
verdicts: {llvm-22: valid, llvm-2018: valid, llvm-19: valid, llvm-trunk: valid, alive2: valid, opt-22: valid}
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
    ret i1 true
  }
