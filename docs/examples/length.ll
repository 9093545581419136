define double @length(double %x, double %y) {
  %xx = fmul double %x, %x
  %yy = fmul double %y, %y
  %sum = fadd double %xx, %yy
  %r = call double @llvm.sqrt.f64(double %sum)
  ret double %r
}
