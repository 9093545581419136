version: 1
says: Every reading of nnan allows any one constant.
language: llvm
verdicts: {llvm-22: valid, llvm-2018: valid, llvm-19: valid, llvm-trunk: valid, alive2: valid, opt-22: valid}
variants:
  - {policies: {flag-violation: undef}, verdict: valid}
  - {policies: {flag-violation: unspecified}, verdict: valid}
source: |
  define float @f(float noundef %x) {
    %y = fdiv nnan float %x, undef
    ret float %y
  }
target: |
  define float @f(float noundef %x) {
    ret float -1.0
  }
