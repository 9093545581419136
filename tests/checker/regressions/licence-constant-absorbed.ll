; EXPECT: invalid|unknown
; DESIGN's own example, 15 -> (15 + 2^25) - 2^25 -> 16. At y = z = 0 the source is 15 and the target 16. The 
; source uses 2^25 twice and the target four times.
define float @src(float noundef %y, float noundef %z) {
  %t0 = fmul reassoc float %y, 0x4180000000000000
  %t1 = fadd reassoc float 0x402E000000000000, %t0
  %t2 = fmul reassoc float %z, 0x4180000000000000
  %t3 = fadd reassoc float %t1, %t2
  ret float %t3
}
define float @tgt(float noundef %y, float noundef %z) {
  %t0 = fmul reassoc float %y, 0x4180000000000000
  %t1 = fmul reassoc float %z, 0x4180000000000000
  %t2 = fadd reassoc float %t0, %t1
  %t3 = fadd reassoc float 0x4030000000000000, %t2
  ret float %t3
}

