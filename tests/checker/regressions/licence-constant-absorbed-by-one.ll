; EXPECT: invalid|unknown
; 7e-8 -> (7e-8 + 1) - 1 -> 1.19e-7, though the source has no 1. At x = y = 0 the results differ by 70 percent.
define float @src(float noundef %x, float noundef %y) {
  %t0 = fadd reassoc float %x, %y
  %t1 = fadd reassoc float %t0, 0x3E72CA5D00000000
  ret float %t1
}
define float @tgt(float noundef %x, float noundef %y) {
  %t0 = fadd reassoc float %y, 0x3E80000000000000
  %t1 = fadd reassoc float %x, %t0
  ret float %t1
}

