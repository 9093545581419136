version: 1
says: Choose a NaN for the undef.
language: llvm
verdicts: {llvm-22: valid, llvm-2018: valid, llvm-19: valid, llvm-trunk: valid, alive2: valid, opt-22: valid}
variants:
  - {policies: {snan: ieee}, verdict: valid}
source: |
  define double @f(double noundef %x) {
    %r = fsub double %x, undef
    ret double %r
  }
target: |
  define double @f(double noundef %x) {
    ret double 0x7FF8000000000000
  }
