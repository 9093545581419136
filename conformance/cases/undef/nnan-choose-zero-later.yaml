version: 1
says: Choosing 0.0 does not help when q is NaN.
language: llvm
verdicts: {llvm-22: valid, llvm-2018: invalid, llvm-19: valid, llvm-trunk: valid, alive2: valid, opt-22: valid}
variants:
  - {policies: {flag-violation: undef}, verdict: invalid}
  - {policies: {flag-violation: unspecified}, verdict: invalid}
witnesses:
  - args: ["1.0", "inf"]
    shows: >-
      under llvm-2018, the target gives 0.0; the source allows -inf (may differ at each use),
      inf (may differ at each use), perhaps quiet NaNs (may differ at each use), and more
source: |
  define float @f(float noundef %x, float noundef %q) {
    %y = fdiv nnan float %x, undef
    %z = fmul float %q, %y
    ret float %z
  }
target: |
  define float @f(float noundef %x, float noundef %q) {
    ret float 0.0
  }
