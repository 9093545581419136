; EXPECT: invalid
define internal i32 @ibv(ptr byval(i32) %p) { %x = load i32, ptr %p  ret i32 %x }
define i32 @src(ptr %p)  {
  %x = call i32 @ibv(ptr byval(i32) %p)
  ret i32 %x
}
define i32 @tgt(ptr %p) memory(none) {
  %x = call i32 @ibv(ptr byval(i32) %p)
  ret i32 %x
}
