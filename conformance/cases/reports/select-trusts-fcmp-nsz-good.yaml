version: 1
says: The flag sits on the select, whose zero result may have either sign.
report: https://github.com/llvm/llvm-project/issues/140994
language: llvm
undef_inputs: false
verdicts: {llvm-22: valid, llvm-2018: valid, llvm-19: valid, llvm-trunk: valid, alive2: valid, opt-22: valid}
source: |
  define float @f(float %p, float %q) {
    %differ = fcmp une float %p, %q
    %out = select nsz i1 %differ, float %p, float %q
    ret float %out
  }
target: |
  define float @f(float %p, float %q) {
    ret float %p
  }
