version: 1
language: llvm
undef_inputs: false
verdicts: {llvm-22: valid, llvm-2018: valid, llvm-19: valid, llvm-trunk: valid, alive2: valid, opt-22: valid}
source: |
  define half @f(half %x) {
    %t0 = fpext half %x to float
    %t1 = call float @llvm.sqrt.f32(float %t0)
    %t2 = fptrunc float %t1 to half
    ret half %t2
  }
target: |
  define half @f(half %x) {
    %t0 = call half @llvm.sqrt.f16(half %x)
    ret half %t0
  }
