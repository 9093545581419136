version: 1
says: The target would permit rewrites that the source does not.
language: llvm
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
variants:
  - {policies: {flag-gained: allowed}, verdict: valid}
witnesses:
  - flag_gained: reassoc
source: |
  define float @f(float noundef %x, float noundef %y) {
    %r = fadd float %x, %y
    ret float %r
  }
target: |
  define float @f(float noundef %x, float noundef %y) {
    %r = fadd reassoc float %x, %y
    ret float %r
  }
