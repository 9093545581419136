; EXPECT: licensed|unknown
; The source computes a*b + c twice, once with contract and once without. Only the flagged copy is fused.
define float @src(float noundef %a, float noundef %b, float noundef %c) {
  %t0 = fmul contract float %a, %b
  %t1 = fadd contract float %t0, %c
  %t2 = fmul float %a, %b
  %t3 = fadd float %t2, %c
  %t4 = fsub float %t1, %t3
  ret float %t4
}
define float @tgt(float noundef %a, float noundef %b, float noundef %c) {
  %t0 = call contract float @llvm.fma.f32(float %a, float %b, float %c)
  %t1 = fmul float %a, %b
  %t2 = fadd float %t1, %c
  %t3 = fsub float %t0, %t2
  ret float %t3
}

