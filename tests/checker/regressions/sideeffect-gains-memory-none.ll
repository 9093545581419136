; EXPECT: invalid
define void @src() {
  call void @llvm.sideeffect()
  ret void
}
define void @tgt() memory(none) {
  call void @llvm.sideeffect()
  ret void
}
