version: 1
says: The value may be chosen, after the fact, to be 1.0.
language: llvm
verdicts: {llvm-22: valid, llvm-2018: valid, llvm-19: valid, llvm-trunk: valid, alive2: valid, opt-22: valid}
variants:
  - {policies: {flag-violation: undef}, verdict: valid}
  - {policies: {flag-violation: unspecified}, verdict: valid}
source: |
  define float @f(float noundef %x, float noundef %q) {
    %y = fdiv nnan float %x, undef
    %z = fmul float %q, %y
    ret float %z
  }
target: |
  define float @f(float noundef %x, float noundef %q) {
    ret float %q
  }
