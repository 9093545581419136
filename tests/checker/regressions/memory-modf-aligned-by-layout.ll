; EXPECT: invalid
target datalayout = "p:32:32-f64:32:64"
declare double @modf(double, ptr)
define void @src(ptr %p, ptr %q) {
  %x = call double @modf(double 1.5, ptr %p)
  ret void
}
define void @tgt(ptr %p, ptr %q) {
  store double 1.0, ptr %p, align 8
  ret void
}
