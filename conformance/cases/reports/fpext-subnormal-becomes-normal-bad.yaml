version: 1
says: Widening turns a subnormal float into a normal double, so the result can be normal.
report: https://github.com/llvm/llvm-project/pull/81972
language: llvm
undef_inputs: false
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
witnesses:
  - args: ["1e-45"]
    shows: the target gives false; the source allows true
source: |
  define i1 @f(float nofpclass(norm) %v) {
    %wide = fpext float %v to double
    %hit = call i1 @llvm.is.fpclass.f64(double %wide, i32 264)
    ret i1 %hit
  }
  declare i1 @llvm.is.fpclass.f64(double, i32)
target: |
  define i1 @f(float nofpclass(norm) %v) {
    ret i1 false
  }
