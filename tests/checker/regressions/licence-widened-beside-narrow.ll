; EXPECT: invalid|unknown
; a*b is no longer rounded to half, with arcp alone. That takes rounding.drop (contract), and is invalid once 
; the divisor is a plain float. At a = b = 300, c = d = 1 the source is inf and the target 90000.
define float @src(half noundef %a, half noundef %b, half noundef %c, half noundef %d) {
  %t0 = fmul arcp half %a, %b
  %t1 = fpext half %t0 to float
  %t2 = fmul arcp half %c, %d
  %t3 = fpext half %t2 to float
  %t4 = fdiv arcp float %t1, %t3
  ret float %t4
}
define float @tgt(half noundef %a, half noundef %b, half noundef %c, half noundef %d) {
  %t0 = fpext half %a to float
  %t1 = fpext half %b to float
  %t2 = fmul arcp float %t0, %t1
  %t3 = fmul arcp half %c, %d
  %t4 = fpext half %t3 to float
  %t5 = fdiv arcp float 0x3FF0000000000000, %t4
  %t6 = fmul arcp float %t2, %t5
  ret float %t6
}

