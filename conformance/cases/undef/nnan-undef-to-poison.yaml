version: 1
says: Only the poison reading allows poison.
language: llvm
verdicts: {llvm-22: valid, llvm-2018: invalid, llvm-19: valid, llvm-trunk: valid, alive2: valid, opt-22: valid}
variants:
  - {policies: {flag-violation: undef}, verdict: invalid}
  - {policies: {flag-violation: unspecified}, verdict: invalid}
witnesses:
  - args: ["0.0"]
    shows: >-
      under llvm-2018, the target gives poison; the source allows any float (may differ at each
      use)
source: |
  define float @f(float noundef %x) {
    %y = fdiv nnan float %x, undef
    ret float %y
  }
target: |
  define float @f(float noundef %x) {
    ret float poison
  }
