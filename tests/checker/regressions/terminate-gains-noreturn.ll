; EXPECT: unknown
declare void @_ZSt9terminatev()
define void @src() {
  call void @_ZSt9terminatev()
  ret void
}
define void @tgt() {
  call void @_ZSt9terminatev() noreturn
  unreachable
}
