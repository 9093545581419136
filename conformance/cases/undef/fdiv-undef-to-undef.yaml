version: 1
says: A NaN dividend can never give 42.0.
language: llvm
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
variants:
  - {policies: {snan: undef}, verdict: valid}
  - {policies: {snan: ub}, verdict: valid}
witnesses:
  - args: ["snan(0x1)"]
    shows: >-
      the target gives 1.0; the source allows quiet NaNs, such as nan (may differ at each use),
      signalling NaNs, such as snan(0x1) (may differ at each use)
source: |
  define float @f(float noundef %x) {
    %r = fdiv float %x, undef
    ret float %r
  }
target: |
  define float @f(float noundef %x) {
    ret float undef
  }
