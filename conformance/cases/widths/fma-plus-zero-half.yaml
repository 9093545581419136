version: 1
language: llvm
undef_inputs: false
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
witnesses:
  - args: ["-1.0", "0.0"]
    shows: the target gives -0.0; the source allows 0.0
source: |
  define half @f(half %x, half %y) {
    %t0 = call half @llvm.fma.f16(half %x, half %y, half 0xH0000)
    ret half %t0
  }
target: |
  define half @f(half %x, half %y) {
    %t0 = fmul half %x, %y
    ret half %t0
  }
