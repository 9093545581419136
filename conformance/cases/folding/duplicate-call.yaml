version: 1
says: Wrong where each call may round its own way.
language: llvm
verdicts: {llvm-22: valid, llvm-2018: valid, llvm-19: valid, llvm-trunk: valid, alive2: valid, opt-22: valid}
variants:
  - {policies: {libm: ulp, libm-ulps: 1}, verdict: invalid}
  - {policies: {libm: unknown}, verdict: valid}
witnesses:
  - args: ["1.1754942e-38"]
    shows: under libm=ulp, libm-ulps=1, the target gives false; the source allows true
source: |
  define i1 @f(float noundef %x) {
    %a = call float @llvm.sin.f32(float %x)
    %r = fcmp ueq float %a, %a
    ret i1 %r
  }
target: |
  define i1 @f(float noundef %x) {
    %a = call float @llvm.sin.f32(float %x)
    %b = call float @llvm.sin.f32(float %x)
    %r = fcmp ueq float %a, %b
    ret i1 %r
  }
