version: 1
says: >-
  vp.reduce.fmax is vector.reduce.fmax of the lanes, then the start.
language: llvm
verdicts: {llvm-22: valid, llvm-2018: valid, llvm-19: valid, llvm-trunk: valid, alive2: valid, opt-22: valid}
source: |
  define float @f(float noundef %s, <2 x float> noundef %v) {
    %r = call float @llvm.vp.reduce.fmax.v2f32(float %s, <2 x float> %v, <2 x i1> <i1 true, i1 true>, i32 2)
    ret float %r
  }
target: |
  define float @f(float noundef %s, <2 x float> noundef %v) {
    %m = call float @llvm.vector.reduce.fmax.v2f32(<2 x float> %v)
    %r = call float @llvm.maxnum.f32(float %m, float %s)
    ret float %r
  }
