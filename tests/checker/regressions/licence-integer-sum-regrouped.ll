; EXPECT: invalid|unknown
; The integer sub has no reassoc. Splitting it is an exact step, which gives no licence. At a = b = 1000, x = 
; 1e-6 the source is 1e-6 and the target 0.
define float @src(i16 noundef %a, i16 noundef %b, float noundef %x) {
  %t0 = sub nsw i16 %a, %b
  %t1 = sitofp i16 %t0 to float
  %t2 = fadd reassoc float %x, %t1
  ret float %t2
}
define float @tgt(i16 noundef %a, i16 noundef %b, float noundef %x) {
  %t0 = sitofp i16 %a to float
  %t1 = fadd reassoc float %x, %t0
  %t2 = sitofp i16 %b to float
  %t3 = fsub reassoc float %t1, %t2
  ret float %t3
}

