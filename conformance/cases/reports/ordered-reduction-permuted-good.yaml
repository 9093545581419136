version: 1
says: The lanes are first put in the order in which the source adds them.
report: https://github.com/llvm/llvm-project/pull/203741
language: llvm
undef_inputs: false
verdicts: {llvm-22: valid, llvm-2018: valid, llvm-19: valid, llvm-trunk: valid, alive2: valid, opt-22: valid}
source: |
  define float @f(<4 x float> %v) {
    %l0 = extractelement <4 x float> %v, i32 0
    %l1 = extractelement <4 x float> %v, i32 1
    %l2 = extractelement <4 x float> %v, i32 2
    %l3 = extractelement <4 x float> %v, i32 3
    %s1 = fadd float %l2, %l0
    %s2 = fadd float %s1, %l3
    %out = fadd float %s2, %l1
    ret float %out
  }
target: |
  define float @f(<4 x float> %v) {
    %turn = shufflevector <4 x float> %v, <4 x float> poison, <4 x i32> <i32 2, i32 0, i32 3, i32 1>
    %out = call float @llvm.vector.reduce.fadd.v4f32(float -0.0, <4 x float> %turn)
    ret float %out
  }
  declare float @llvm.vector.reduce.fadd.v4f32(float, <4 x float>)
