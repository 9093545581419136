; EXPECT: invalid|unknown
; No nsz: at x = -0 the source is +0 and the target -0. root.signed exists to ask for nsz here.
define float @src(float noundef %x) {
  %t0 = call afn ninf float @llvm.pow.f32(float %x, float 0x3FF8000000000000)
  ret float %t0
}
define float @tgt(float noundef %x) {
  %t0 = call float @llvm.sqrt.f32(float %x)
  %t1 = call float @llvm.fabs.f32(float %t0)
  %t2 = fmul float %x, %t1
  ret float %t2
}

