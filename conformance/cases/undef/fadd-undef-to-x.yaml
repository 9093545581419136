version: 1
says: Choose the identity element; a signalling NaN must then pass unchanged.
language: llvm
verdicts: {llvm-22: valid, llvm-2018: valid, llvm-19: valid, llvm-trunk: valid, alive2: valid, opt-22: valid}
variants:
  - {policies: {snan: ieee}, verdict: invalid}
witnesses:
  - args: ["snan(0x1)"]
    shows: >-
      under snan=ieee, the target gives snan(0x1); the source allows quiet NaNs, such as nan
      (may differ at each use)
source: |
  define float @f(float noundef %x) {
    %r = fadd float %x, undef
    ret float %r
  }
target: |
  define float @f(float noundef %x) {
    ret float %x
  }
