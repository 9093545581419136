version: 1
says: The lanes are summed in storage order instead of the order written.
report: https://github.com/llvm/llvm-project/pull/203741
language: llvm
undef_inputs: false
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
witnesses:
  - args: ["<1.0, -1.0309914e+38, 1.0309914e+38, 1.0>"]
    shows: the target gives 1.0; the source allows 0.0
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
    %out = call float @llvm.vector.reduce.fadd.v4f32(float -0.0, <4 x float> %v)
    ret float %out
  }
  declare float @llvm.vector.reduce.fadd.v4f32(float, <4 x float>)
