version: 1
says: The neighbour on the other side of the true value.
language: llvm
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
variants:
  - {policies: {libm: ulp, libm-ulps: 1}, verdict: valid}
  - {policies: {libm: unknown}, verdict: invalid}
witnesses:
  - args: []
    shows: the target gives -0.6536436208636118; the source allows -0.6536436208636119
source: |
  define double @f() {
    %r = call double @llvm.cos.f64(double 4.0)
    ret double %r
  }
target: |
  define double @f() {
    ret double 0xBFE4EAA606DB24C0
  }
