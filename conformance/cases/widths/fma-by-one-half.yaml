version: 1
language: llvm
undef_inputs: false
verdicts: {llvm-22: valid, llvm-2018: valid, llvm-19: valid, llvm-trunk: valid, alive2: valid, opt-22: valid}
source: |
  define half @f(half %x, half %z) {
    %t0 = call half @llvm.fma.f16(half %x, half 0xH3C00, half %z)
    ret half %t0
  }
target: |
  define half @f(half %x, half %z) {
    %t0 = fadd half %x, %z
    ret half %t0
  }
