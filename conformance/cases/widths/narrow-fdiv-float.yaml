version: 1
language: llvm
undef_inputs: false
verdicts: {llvm-22: valid, llvm-2018: valid, llvm-19: valid, llvm-trunk: valid, alive2: valid, opt-22: valid}
source: |
  define float @f(float %x, float %y) {
    %t0 = fpext float %x to double
    %t1 = fpext float %y to double
    %t2 = fdiv double %t0, %t1
    %t3 = fptrunc double %t2 to float
    ret float %t3
  }
target: |
  define float @f(float %x, float %y) {
    %t0 = fdiv float %x, %y
    ret float %t0
  }
