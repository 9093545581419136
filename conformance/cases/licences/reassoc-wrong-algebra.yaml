version: 1
says: 3 times 5 is not 16.
language: llvm
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
witnesses:
  - args: ["0.7910953"]
    shows: the target gives 12.657525; the source allows 11.86643
source: |
  define float @f(float noundef %x) {
    %a = fmul fast float %x, 3.0
    %r = fmul fast float %a, 5.0
    ret float %r
  }
target: |
  define float @f(float noundef %x) {
    %r = fmul fast float %x, 16.0
    ret float %r
  }
