version: 1
says: With subnormal inputs excluded as well, nothing widens to a normal double.
report: https://github.com/llvm/llvm-project/pull/81972
language: llvm
undef_inputs: false
verdicts: {llvm-22: valid, llvm-2018: valid, llvm-19: valid, llvm-trunk: valid, alive2: valid, opt-22: valid}
source: |
  define i1 @f(float nofpclass(sub norm) %v) {
    %wide = fpext float %v to double
    %hit = call i1 @llvm.is.fpclass.f64(double %wide, i32 264)
    ret i1 %hit
  }
  declare i1 @llvm.is.fpclass.f64(double, i32)
target: |
  define i1 @f(float nofpclass(sub norm) %v) {
    ret i1 false
  }
