; A copy of eight bytes becomes a load and a store, as in InstCombine.
define void @src(ptr %to, ptr %from) {
  call void @llvm.memmove.p0.p0.i64(ptr %to, ptr %from, i64 8, i1 false)
  ret void
}
define void @tgt(ptr %to, ptr %from) {
  %bytes = load i64, ptr %from, align 1
  store i64 %bytes, ptr %to, align 1
  ret void
}
