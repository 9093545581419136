version: 1
says: The flagged addition now also runs on the path that used to hand back %base untouched.
report: https://github.com/llvm/llvm-project/issues/59451
language: llvm
undef_inputs: false
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
witnesses:
  - args: ["true", "inf", "1.0"]
    shows: the target gives poison; the source allows inf
source: |
  define float @f(i1 %skip, float %base, float %step) {
    %sum = fadd nnan ninf float %base, %step
    %out = select i1 %skip, float %base, float %sum
    ret float %out
  }
target: |
  define float @f(i1 %skip, float %base, float %step) {
    %inc = select i1 %skip, float -0.0, float %step
    %out = fadd nnan ninf float %base, %inc
    ret float %out
  }
