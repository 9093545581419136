version: 1
language: llvm
undef_inputs: false
verdicts: {llvm-22: valid, llvm-2018: valid, llvm-19: valid, llvm-trunk: valid, alive2: valid, opt-22: valid}
source: |
  define double @f(i16 %a, i16 %b) {
    %t0 = sitofp i16 %a to double
    %t1 = sitofp i16 %b to double
    %t2 = fadd double %t0, %t1
    ret double %t2
  }
target: |
  define double @f(i16 %a, i16 %b) {
    %t0 = sext i16 %a to i32
    %t1 = sext i16 %b to i32
    %t2 = add i32 %t0, %t1
    %t3 = sitofp i32 %t2 to double
    ret double %t3
  }
