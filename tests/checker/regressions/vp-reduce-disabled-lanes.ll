; EXPECT: valid
; LangRef gives the target as "equivalent" to the source, and opt's pre-isel-intrinsic-lowering makes it. With no lane enabled, a NaN start may change.
define half @src(half noundef %s, <2 x half> noundef %v, <2 x i1> noundef %m) {
  %r = call half @llvm.vp.reduce.fadd.v2f16(half %s, <2 x half> %v, <2 x i1> %m, i32 2)
  ret half %r
}
define half @tgt(half noundef %s, <2 x half> noundef %v, <2 x i1> noundef %m) {
  %a = select <2 x i1> %m, <2 x half> %v, <2 x half> splat (half -0.0)
  %r = call half @llvm.vector.reduce.fadd.v2f16(half %s, <2 x half> %a)
  ret half %r
}
