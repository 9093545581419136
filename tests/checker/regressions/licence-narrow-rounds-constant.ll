; EXPECT: invalid|unknown
; function.narrow: 'No operand may be rounded for it'. The base 1.0000001 becomes 1.00000012. At x = 1e8 the 
; source is 22026 and the target 150000.
define float @src(float noundef %x) {
  %t0 = fpext float %x to double
  %t1 = call afn double @llvm.pow.f64(double 0x3FF000001AD7F29B, double %t0)
  %t2 = fptrunc double %t1 to float
  ret float %t2
}
define float @tgt(float noundef %x) {
  %t0 = call afn float @llvm.pow.f32(float 0x3FF0000020000000, float %x)
  ret float %t0
}

