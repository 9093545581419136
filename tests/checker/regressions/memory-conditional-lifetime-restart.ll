; EXPECT: invalid
declare void @fp(ptr)
declare void @llvm.lifetime.start.p0(ptr)
define void @src(i1 noundef %c)  {
  %a = alloca i32
  call void @llvm.lifetime.start.p0(ptr %a)
  call void @fp(ptr %a)
  call void @fp(ptr %a)
  ret void
}
define void @tgt(i1 noundef %c)  {
  %a = alloca i32
  call void @llvm.lifetime.start.p0(ptr %a)
  call void @fp(ptr %a)
  br i1 %c, label %y, label %n
  y:
  call void @llvm.lifetime.start.p0(ptr %a)
  br label %n
  n:
  call void @fp(ptr %a)
  ret void
}
