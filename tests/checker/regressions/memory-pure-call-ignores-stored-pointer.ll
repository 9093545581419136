; EXPECT: invalid
@c = constant i32 7
declare void @f()
declare i32 @ro() nounwind willreturn memory(read)
define i32 @src(ptr %p, i1 noundef %c)  {
  %s = select i1 %c, ptr @c, ptr @f
  store ptr %s, ptr %p
  %x = call i32 @ro()
  store ptr null, ptr %p
  ret i32 %x
}
define i32 @tgt(ptr %p, i1 noundef %c)  {
  %s = select i1 %c, ptr @f, ptr @c
  store ptr %s, ptr %p
  %x = call i32 @ro()
  store ptr null, ptr %p
  ret i32 %x
}
