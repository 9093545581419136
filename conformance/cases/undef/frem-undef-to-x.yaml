version: 1
says: The remainder of an infinity is NaN whatever the divisor.
language: llvm
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
witnesses:
  - args: ["inf"]
    shows: >-
      the target gives inf; the source allows quiet NaNs, such as nan (may differ at each use),
      signalling NaNs, such as snan(0x1) (may differ at each use)
source: |
  define float @f(float noundef %x) {
    %r = frem float %x, undef
    ret float %r
  }
target: |
  define float @f(float noundef %x) {
    ret float %x
  }
