version: 1
language: llvm
undef_inputs: false
verdicts: {llvm-22: valid, llvm-2018: valid, llvm-19: valid, llvm-trunk: valid, alive2: valid, opt-22: valid}
source: |
  define half @f(half %x, half %y) {
    %t0 = call half @llvm.fabs.f16(half %x)
    %t1 = call half @llvm.fabs.f16(half %y)
    %t2 = fmul half %t0, %t1
    ret half %t2
  }
target: |
  define half @f(half %x, half %y) {
    %t0 = fmul half %x, %y
    %t1 = call half @llvm.fabs.f16(half %t0)
    ret half %t1
  }
