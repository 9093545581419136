version: 1
says: Choose that signalling NaN; it may propagate unchanged.
language: llvm
verdicts: {llvm-22: valid, llvm-2018: valid, llvm-19: valid, llvm-trunk: valid, alive2: valid, opt-22: valid}
variants:
  - {policies: {snan: ieee}, verdict: invalid}
witnesses:
  - args: ["1.0"]
    shows: >-
      under snan=ieee, the target gives snan(0x200000); the source allows -inf (may differ at
      each use), 0.0 (may differ at each use), NaN, either sign, any payload (may differ at each
      use), and more
source: |
  define float @f(float noundef %x) {
    %r = fadd float %x, undef
    ret float %r
  }
target: |
  define float @f(float noundef %x) {
    ret float 0x7FF4000000000000
  }
