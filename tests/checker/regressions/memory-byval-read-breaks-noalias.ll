; EXPECT: invalid
define internal i32 @ibv(ptr byval(i32) %p) { %x = load i32, ptr %p  ret i32 %x }
define i32 @src(ptr %p, ptr %q)  {
  store i32 1, ptr %q
  %x = call i32 @ibv(ptr byval(i32) %p)
  ret i32 %x
}
define i32 @tgt(ptr noalias %p, ptr %q)  {
  store i32 1, ptr %q
  %x = call i32 @ibv(ptr byval(i32) %p)
  ret i32 %x
}
