version: 1
language: llvm
undef_inputs: false
verdicts: {llvm-22: valid, llvm-2018: valid, llvm-19: valid, llvm-trunk: valid, alive2: valid, opt-22: valid}
source: |
  define float @f(float %x) {
    %t0 = fpext float %x to double
    %t1 = call double @llvm.sqrt.f64(double %t0)
    %t2 = fptrunc double %t1 to float
    ret float %t2
  }
target: |
  define float @f(float %x) {
    %t0 = call float @llvm.sqrt.f32(float %x)
    ret float %t0
  }
