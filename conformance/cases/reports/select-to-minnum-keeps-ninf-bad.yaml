version: 1
says: On a select ninf covers only the chosen value, while on minnum it covers both operands.
report: https://github.com/llvm/llvm-project/issues/136430
language: llvm
undef_inputs: false
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
witnesses:
  - args: ["inf"]
    shows: the target gives poison; the source allows 8.0
source: |
  define float @f(float %v) {
    %low = fcmp nnan olt float %v, 8.0
    %out = select nnan ninf nsz i1 %low, float %v, float 8.0
    ret float %out
  }
target: |
  define float @f(float %v) {
    %out = call nnan ninf nsz float @llvm.minnum.f32(float %v, float 8.0)
    ret float %out
  }
  declare float @llvm.minnum.f32(float, float)
