version: 1
says: >-
  At index 0 the target gives -0.0.
language: llvm
undef_inputs: false
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
witnesses:
  - args: ["0"]
source: |
  @steps = private unnamed_addr constant [3 x float] [float 0.0, float 0.5, float 1.0]
  define float @f(i64 %i) {
    %p = getelementptr inbounds [3 x float], ptr @steps, i64 0, i64 %i
    %v = load float, ptr %p
    ret float %v
  }
target: |
  define float @f(i64 %i) {
    %n = sub i64 0, %i
    %f = sitofp i64 %n to float
    %v = fmul float %f, -0.5
    ret float %v
  }
