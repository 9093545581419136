; EXPECT: invalid|unsupported
declare float @frexpf(float, ptr)
define void @src_tfrexp(ptr %p, ptr %q) {
  store float 2.0, ptr %q, !tbaa !10
  %x = call float @frexpf(float 1.0, ptr %p)
  ret void
}
define void @tgt_tfrexp(ptr %p, ptr %q) {
  store float 2.0, ptr %q, !tbaa !10
  %x = call float @frexpf(float 1.0, ptr %p), !tbaa !11
  ret void
}
!2 = !{!"root"}
!4 = !{!"float", !2, i64 0}
!5 = !{!"int", !2, i64 0}
!10 = !{!4, !4, i64 0}
!11 = !{!5, !5, i64 0}
