version: 1
says: A quiet NaN in y comes through the select.
language: llvm
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
witnesses:
  - args: ["1.0", "nan"]
    shows: the target gives nan; the source allows 1.0
source: |
  define float @f(float noundef %x, float noundef %y) {
    %r = call float @llvm.minnum.f32(float %x, float %y)
    ret float %r
  }
target: |
  define float @f(float noundef %x, float noundef %y) {
    %c = fcmp olt float %x, %y
    %r = select i1 %c, float %x, float %y
    ret float %r
  }
