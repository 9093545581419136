version: 1
says: A noundef argument has one value at both uses.
report: https://github.com/llvm/llvm-project/issues/47287
language: llvm
verdicts: {llvm-22: valid, llvm-2018: valid, llvm-19: valid, llvm-trunk: valid, alive2: valid, opt-22: valid}
source: |
  define half @f(half noundef %v) {
    %mag = call half @llvm.fabs.f16(half %v)
    %sq = fmul half %mag, %mag
    ret half %sq
  }
  declare half @llvm.fabs.f16(half)
target: |
  define half @f(half noundef %v) {
    %sq = fmul half %v, %v
    ret half %sq
  }
