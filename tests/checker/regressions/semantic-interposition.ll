; EXPECT: invalid
; Under this module flag (clang -fPIC -fsemantic-interposition) a function that is not dso_local may be replaced at run time. opt-22 does not inline @h.
define i32 @h(i32 %x) {
  ret i32 %x
}
define i32 @src(i32 %x) {
  %r = call i32 @h(i32 %x)
  ret i32 %r
}
define i32 @tgt(i32 %x) {
  ret i32 %x
}
!llvm.module.flags = !{!0}
!0 = !{i32 1, !"SemanticInterposition", i32 1}
