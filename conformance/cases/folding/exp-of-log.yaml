version: 1
says: A negative x gives NaN.
language: llvm
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
variants:
  - {policies: {libm: ulp, libm-ulps: 1}, verdict: invalid}
  - {policies: {libm: unknown}, verdict: invalid}
witnesses:
  - args: ["-1.0"]
    shows: the target gives -1.0; the source allows NaN, either sign, payload 0
source: |
  define float @f(float noundef %x) {
    %e = call float @llvm.log.f32(float %x)
    %r = call float @llvm.exp.f32(float %e)
    ret float %r
  }
target: |
  define float @f(float noundef %x) {
    ret float %x
  }
