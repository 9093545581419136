version: 1
language: llvm
undef_inputs: false
verdicts: {llvm-22: valid, llvm-2018: valid, llvm-19: valid, llvm-trunk: valid, alive2: valid, opt-22: valid}
source: |
  define half @f(half %x, half %y) {
    %t0 = fcmp nnan olt half %x, %y
    %t1 = select nnan nsz i1 %t0, half %x, half %y
    ret half %t1
  }
target: |
  define half @f(half %x, half %y) {
    %t0 = call nnan nsz half @llvm.minnum.f16(half %x, half %y)
    ret half %t0
  }
