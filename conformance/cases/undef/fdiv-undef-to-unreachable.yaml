version: 1
says: Right only where some divisor is undefined behaviour.
language: llvm
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
variants:
  - {policies: {snan: undef}, verdict: invalid}
  - {policies: {snan: ub}, verdict: valid}
  - {policies: {fdiv-zero: ub}, verdict: valid}
witnesses:
  - args: ["0.0"]
    shows: >-
      the target gives undefined behaviour; the source allows -0.0 (may differ at each use), 0.0
      (may differ at each use), quiet NaNs, such as nan (may differ at each use), and more
source: |
  define float @f(float noundef %x) {
    %r = fdiv float %x, undef
    ret float %r
  }
target: |
  define float @f(float noundef %x) {
    unreachable
  }
