version: 1
language: llvm
undef_inputs: false
verdicts: {llvm-22: valid, llvm-2018: valid, llvm-19: valid, llvm-trunk: valid, alive2: valid, opt-22: valid}
source: |
  define half @f(i8 %a, i8 %b) {
    %t0 = sitofp i8 %a to half
    %t1 = sitofp i8 %b to half
    %t2 = fadd half %t0, %t1
    ret half %t2
  }
target: |
  define half @f(i8 %a, i8 %b) {
    %t0 = sext i8 %a to i32
    %t1 = sext i8 %b to i32
    %t2 = add i32 %t0, %t1
    %t3 = sitofp i32 %t2 to half
    ret half %t3
  }
