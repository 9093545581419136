version: 1
says: The product overflows first.
language: llvm
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
witnesses:
  - args: ["8.507059e+37"]
    shows: the target gives 1.7014118e+38; the source allows inf
source: |
  define float @f(float noundef %x) {
    %a = fmul float %x, 4.0
    %r = fdiv float %a, 2.0
    ret float %r
  }
target: |
  define float @f(float noundef %x) {
    %r = fmul float %x, 2.0
    ret float %r
  }
