; EXPECT: invalid|unknown|unsupported
declare void @fp(ptr)
declare i32 @rd(ptr captures(none)) nounwind willreturn memory(argmem: read)
declare void @llvm.lifetime.start.p0(ptr)
define i32 @src()  {
  %a = alloca i32
  call void @llvm.lifetime.start.p0(ptr %a)
  call void @fp(ptr %a)
  %x = call i32 @rd(ptr %a)
  ret i32 %x
}
define i32 @tgt()  {
  %a = alloca i32
  call void @llvm.lifetime.start.p0(ptr %a)
  call void @fp(ptr %a)
  call void @llvm.lifetime.start.p0(ptr %a)
  %x = call i32 @rd(ptr %a)
  ret i32 %x
}
