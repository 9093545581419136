; EXPECT: unknown
define i1 @src_s1m(ptr addrspace(1) %q) {
  %x = call <2 x float> @llvm.masked.load.v2f32.p1(ptr addrspace(1) null, <2 x i1> <i1 true, i1 true>, <2 x float> poison)
  ret i1 true
}
define i1 @tgt_s1m(ptr addrspace(1) %q) {
  ret i1 false
}
define i1 @src_s1a(ptr addrspace(1) %q) {
  %x = atomicrmw fadd ptr addrspace(1) null, float 1.0 monotonic
  ret i1 true
}
define i1 @tgt_s1a(ptr addrspace(1) %q) {
  ret i1 false
}
define i1 @src_s1s(ptr addrspace(1) %q) {
  call void @llvm.memset.p1.i32(ptr addrspace(1) null, i8 0, i32 8, i1 false)
  ret i1 true
}
define i1 @tgt_s1s(ptr addrspace(1) %q) {
  ret i1 false
}
