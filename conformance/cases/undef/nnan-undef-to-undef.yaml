version: 1
says: An unspecified value is the same at every use; undef is not.
language: llvm
verdicts: {llvm-22: valid, llvm-2018: invalid, llvm-19: valid, llvm-trunk: valid, alive2: valid, opt-22: valid}
variants:
  - {policies: {flag-violation: undef}, verdict: valid}
  - {policies: {flag-violation: unspecified}, verdict: invalid}
witnesses:
  - args: ["snan(0x1)"]
    shows: >-
      under llvm-2018, the target gives 1.0, and at another use, 0.0; the source allows any
      float
source: |
  define float @f(float noundef %x) {
    %y = fdiv nnan float %x, undef
    ret float %y
  }
target: |
  define float @f(float noundef %x) {
    ret float undef
  }
