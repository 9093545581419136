; EXPECT: invalid|unknown
; (2^25 + 3) - 2^25 is exactly 4 in float, and nothing has reassoc or contract. The source is x/4 and the 
; target x/3.
define float @src(float noundef %x) {
  %t0 = fadd arcp float 0x4180000000000000, 0x4008000000000000
  %t1 = fsub arcp float %t0, 0x4180000000000000
  %t2 = fdiv arcp float %x, %t1
  ret float %t2
}
define float @tgt(float noundef %x) {
  %t0 = fmul arcp float %x, 0x3FD5555560000000
  ret float %t0
}

