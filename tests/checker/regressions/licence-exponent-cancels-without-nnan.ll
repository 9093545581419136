; EXPECT: invalid|unknown
; x - x -> 0 takes sum.cancel, which needs nnan. At x = inf or NaN the source is NaN and the target 1.
define float @src(float noundef %x) {
  %t0 = fsub reassoc float %x, %x
  %t1 = call reassoc float @llvm.exp.f32(float %t0)
  ret float %t1
}
define float @tgt(float noundef %x) {
  ret float 0x3FF0000000000000
}

