version: 1
says: >-
  Every index outside the table is undefined.
language: llvm
undef_inputs: false
verdicts: {llvm-22: valid, llvm-2018: valid, llvm-19: valid, llvm-trunk: valid, alive2: valid, opt-22: valid}
source: |
  @steps = private unnamed_addr constant [3 x float] [float 0.0, float 0.5, float 1.0]
  define float @f(i64 %i) {
    %p = getelementptr inbounds [3 x float], ptr @steps, i64 0, i64 %i
    %v = load float, ptr %p
    ret float %v
  }
target: |
  define float @f(i64 %i) {
    %f = sitofp i64 %i to float
    %v = fmul float %f, 0.5
    ret float %v
  }
