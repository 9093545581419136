; EXPECT: invalid|unknown
; With x undef the source is never negative, while the target may pick 1 and -1 and give -15. Without flags, 
; fabs(x) * fabs(x) -> x * x is invalid.
define float @src(float %x) {
  %t0 = call float @llvm.fabs.f32(float %x)
  %t1 = fmul reassoc float %t0, 0x4008000000000000
  %t2 = fmul reassoc float %t0, 0x4014000000000000
  %t3 = fmul reassoc float %t1, %t2
  ret float %t3
}
define float @tgt(float %x) {
  %t0 = fmul reassoc float %x, %x
  %t1 = fmul reassoc float %t0, 0x402E000000000000
  ret float %t1
}

