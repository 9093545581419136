; EXPECT: invalid|unknown
; A double constant is rounded to half, under contract alone. At x*y = -1000 the source is 0.2 and the target 0.
define half @src(double noundef %x, double noundef %y) {
  %t0 = fmul contract double %x, %y
  %t1 = fadd contract double %t0, 0x408F41999999999A
  %t2 = fptrunc contract double %t1 to half
  ret half %t2
}
define half @tgt(double noundef %x, double noundef %y) {
  %t0 = call contract double @llvm.fma.f64(double %x, double %y, double 0x408F400000000000)
  %t1 = fptrunc contract double %t0 to half
  ret half %t1
}

