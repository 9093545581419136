; EXPECT: invalid|unknown|unsupported
declare ptr @malloc(i64)
declare ptr @llvm.ptrmask.p0.i64(ptr, i64)
define float @src(float %x)  {
  %a = call ptr @malloc(i64 128)
  %b = getelementptr i8, ptr %a, i64 31
  %p = call ptr @llvm.ptrmask.p0.i64(ptr %b, i64 -32)
  store float %x, ptr %p, align 32
  %y = load float, ptr %p, align 32
  ret float %y
}
define float @tgt(float %x)  {
  ret float 0.0
}
