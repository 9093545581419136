version: 1
says: >-
  An nsz flag on the comparison gives no freedom over the sign of the zero that the select
  returns.
report: https://github.com/llvm/llvm-project/issues/140994
language: llvm
undef_inputs: false
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
witnesses:
  - args: ["0.0", "-0.0"]
    shows: the target gives 0.0; the source allows -0.0
source: |
  define float @f(float %p, float %q) {
    %differ = fcmp nsz une float %p, %q
    %out = select i1 %differ, float %p, float %q
    ret float %out
  }
target: |
  define float @f(float %p, float %q) {
    ret float %p
  }
