; Wrong: if y is a NaN, the comparison is false and the NaN is selected.
define float @src(float %x, float %y) {
  %r = call float @llvm.minnum.f32(float %x, float %y)
  ret float %r
}
define float @tgt(float %x, float %y) {
  %less = fcmp olt float %x, %y
  %r = select i1 %less, float %x, float %y
  ret float %r
}
