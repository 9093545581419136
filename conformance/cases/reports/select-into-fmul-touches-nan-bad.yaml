version: 1
says: A NaN that was only copied now goes through a multiplication, which may change its bits.
report: https://github.com/llvm/llvm-project/issues/74297
language: llvm
undef_inputs: false
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
witnesses:
  - args: ["false", "-nan", "1.0"]
    shows: the target gives nan; the source allows -nan
source: |
  define float @f(i1 %use, float %base, float %k) {
    %prod = fmul float %base, %k
    %out = select i1 %use, float %prod, float %base
    ret float %out
  }
target: |
  define float @f(i1 %use, float %base, float %k) {
    %by = select i1 %use, float %k, float 1.0
    %out = fmul float %base, %by
    ret float %out
  }
