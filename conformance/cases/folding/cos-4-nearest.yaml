version: 1
says: The correctly rounded value; an unknown library need not return it.
language: llvm
verdicts: {llvm-22: valid, llvm-2018: valid, llvm-19: valid, llvm-trunk: valid, alive2: invalid, opt-22: valid}
variants:
  - {policies: {libm: ulp, libm-ulps: 1}, verdict: valid}
  - {policies: {libm: unknown}, verdict: invalid}
witnesses:
  - args: []
    shows: >-
      under alive2, the target gives -0.6536436208636119; the source allows NaN, either sign,
      payload 0; with cos(4.0, 1) = -snan(0x1)
source: |
  define double @f() {
    %r = call double @llvm.cos.f64(double 4.0)
    ret double %r
  }
target: |
  define double @f() {
    ret double 0xBFE4EAA606DB24C1
  }
