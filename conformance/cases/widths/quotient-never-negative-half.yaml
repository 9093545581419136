version: 1
language: llvm
undef_inputs: false
verdicts: {llvm-22: valid, llvm-2018: valid, llvm-19: valid, llvm-trunk: valid, alive2: valid, opt-22: valid}
source: |
  define i1 @f(half %x, half %y) {
    %t0 = call half @llvm.sqrt.f16(half %x)
    %t1 = call half @llvm.fabs.f16(half %y)
    %t2 = fdiv half %t0, %t1
    %t3 = fcmp olt half %t2, 0xH8000
    ret i1 %t3
  }
target: |
  define i1 @f(half %x, half %y) {
    %t0 = fcmp olt half 0xH0000, 0xH0000
    ret i1 %t0
  }
