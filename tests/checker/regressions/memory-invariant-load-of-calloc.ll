; EXPECT: invalid|unknown|unsupported
declare ptr @calloc(i64, i64)
!0 = !{}
define i32 @src()  {
  %p = call ptr @calloc(i64 1, i64 4)
  %x = load i32, ptr %p, !invariant.load !0
  ret i32 %x
}
define i32 @tgt()  {
  ret i32 5
}
