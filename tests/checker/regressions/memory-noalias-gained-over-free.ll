; EXPECT: invalid
declare void @free(ptr)
define i32 @src(ptr %p, ptr %q)  {
  %x = load i32, ptr %p
  call void @free(ptr %q)
  ret i32 %x
}
define i32 @tgt(ptr noalias %p, ptr %q)  {
  %x = load i32, ptr %p
  call void @free(ptr %q)
  ret i32 %x
}
