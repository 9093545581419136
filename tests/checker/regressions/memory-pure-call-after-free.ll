; EXPECT: invalid|unknown|unsupported
declare i32 @rd(ptr captures(none)) nounwind willreturn memory(argmem: read)
declare void @free(ptr)
define i32 @src(ptr %p)  {
  %x = call i32 @rd(ptr %p)
  call void @free(ptr %p)
  ret i32 %x
}
define i32 @tgt(ptr %p)  {
  call void @free(ptr %p)
  %x = call i32 @rd(ptr %p)
  ret i32 %x
}
