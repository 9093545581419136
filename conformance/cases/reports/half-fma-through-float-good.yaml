version: 1
says: In double the sum is exact whenever it lies near a tie between two halves.
report: https://github.com/llvm/llvm-project/issues/98389
language: llvm
undef_inputs: false
verdicts: {llvm-22: valid, llvm-2018: valid, llvm-19: valid, llvm-trunk: valid, alive2: valid, opt-22: valid}
source: |
  define half @f(half %a, half %b, half %c) {
    %out = call half @llvm.fma.f16(half %a, half %b, half %c)
    ret half %out
  }
  declare half @llvm.fma.f16(half, half, half)
target: |
  define half @f(half %a, half %b, half %c) {
    %wa = fpext half %a to double
    %wb = fpext half %b to double
    %wc = fpext half %c to double
    %wide = call double @llvm.fma.f64(double %wa, double %wb, double %wc)
    %out = fptrunc double %wide to half
    ret half %out
  }
  declare double @llvm.fma.f64(double, double, double)
