version: 1
says: The select carries the same flags, so an infinite or NaN %base was already poison.
report: https://github.com/llvm/llvm-project/issues/59451
language: llvm
undef_inputs: false
verdicts: {llvm-22: valid, llvm-2018: valid, llvm-19: valid, llvm-trunk: valid, alive2: valid, opt-22: valid}
source: |
  define float @f(i1 %skip, float %base, float %step) {
    %sum = fadd nnan ninf float %base, %step
    %out = select nnan ninf i1 %skip, float %base, float %sum
    ret float %out
  }
target: |
  define float @f(i1 %skip, float %base, float %step) {
    %inc = select i1 %skip, float -0.0, float %step
    %out = fadd nnan ninf float %base, %inc
    ret float %out
  }
