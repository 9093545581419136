; EXPECT: invalid|unknown|unsupported

define void @src(ptr %f, double %x)  {
  call void (i32, ...) %f(i32 1, double %x)
  ret void
}
define void @tgt(ptr %f, double %x)  {
  call void %f(i32 1, double %x)
  ret void
}
