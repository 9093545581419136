; EXPECT: valid
!0 = !{}
define i32 @src(ptr noalias writable dereferenceable(4) align 4 %q, ptr %p)  {
  %x = load i32, ptr %p, !invariant.load !0
  ret i32 %x
}
define i32 @tgt(ptr noalias writable dereferenceable(4) align 4 %q, ptr %p)  {
  %x = load i32, ptr %p, !invariant.load !0
  %y = load i32, ptr %q
  store i32 %y, ptr %q
  ret i32 %x
}
