; EXPECT: invalid|unknown|unsupported
!0 = !{}
define i32 @src(ptr byval(i32) %p)  {
  %x = load i32, ptr %p, !invariant.load !0
  ret i32 %x
}
define i32 @tgt(ptr byval(i32) %p)  {
  ret i32 5
}
