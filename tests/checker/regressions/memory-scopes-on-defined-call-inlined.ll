; EXPECT: unsupported
define internal void @wr(ptr %p) { store i32 1, ptr %p  ret void }
!0 = !{}
!1 = !{!"root"}
!2 = !{!"int", !1, i64 0}
!3 = !{!"float", !1, i64 0}
!4 = !{!2, !2, i64 0}
!5 = !{!3, !3, i64 0}
!6 = !{!2, !2, i64 0, i64 1}
!7 = distinct !{!7}
!8 = distinct !{!8, !7}
!9 = !{!8}
define i32 @src(ptr %p, ptr %q)  {
  call void @wr(ptr %q), !alias.scope !9
  %x = load i32, ptr %p, !noalias !9
  ret i32 %x
}
define i32 @tgt(ptr %p, ptr %q)  {
  %x = load i32, ptr %p, !noalias !9
  store i32 1, ptr %q, !alias.scope !9
  ret i32 %x
}
