; A wrong lowering: maxnum drops a quiet NaN.
define float @larger(float %x, float %y) {
  %r = call float @llvm.maxnum.f32(float %x, float %y)
  ret float %r
}
