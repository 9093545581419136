; sin(0) folds to 0.
define half @src_special() {
  %r = call half @llvm.sin.f16(half 0.0)
  ret half %r
}
define half @tgt_special() {
  ret half 0.0
}

; exp2(3) folds to 8.
define half @src_exact() {
  %r = call half @llvm.exp2.f16(half 3.0)
  ret half %r
}
define half @tgt_exact() {
  ret half 8.0
}

; cos(-1) becomes cos(1).
define half @src_even() {
  %r = call half @llvm.cos.f16(half -1.0)
  ret half %r
}
define half @tgt_even() {
  %r = call half @llvm.cos.f16(half 1.0)
  ret half %r
}
