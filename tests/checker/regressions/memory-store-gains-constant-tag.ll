; EXPECT: invalid|unsupported
define void @src_tconstst(ptr %p, ptr %q) {
  store float 1.0, ptr %q
  ret void
}
define void @tgt_tconstst(ptr %p, ptr %q) {
  store float 1.0, ptr %q, !tbaa !18
  ret void
}
!2 = !{!"root"}
!4 = !{!"float", !2, i64 0}
!18 = !{!4, !4, i64 0, i64 1}
