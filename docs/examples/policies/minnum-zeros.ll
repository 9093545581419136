; The minimum of -0 and +0 folds to +0.
define half @src_mixed() {
  %r = call half @llvm.minnum.f16(half -0.0, half 0.0)
  ret half %r
}
define half @tgt_mixed() {
  ret half 0.0
}

; The minimum of +0 and +0 folds to -0.
define half @src_equal() {
  %r = call half @llvm.minnum.f16(half 0.0, half 0.0)
  ret half %r
}
define half @tgt_equal() {
  ret half -0.0
}
