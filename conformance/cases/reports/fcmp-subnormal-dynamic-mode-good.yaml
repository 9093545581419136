version: 1
says: The least normal float is above zero in every mode.
report: https://github.com/llvm/llvm-project/issues/114947
language: llvm
undef_inputs: false
verdicts: {llvm-22: valid, llvm-2018: valid, llvm-19: valid, llvm-trunk: valid, alive2: valid, opt-22: valid}
source: |
  define i1 @f() "denormal-fp-math"="dynamic,dynamic" {
    %pos = fcmp ogt float 0x3810000000000000, 0.0
    ret i1 %pos
  }
target: |
  define i1 @f() "denormal-fp-math"="dynamic,dynamic" {
    ret i1 true
  }
