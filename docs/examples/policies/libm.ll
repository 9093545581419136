; sin(1) folds to the nearest half.
define half @src_nearest() {
  %r = call half @llvm.sin.f16(half 1.0)
  ret half %r
}
define half @tgt_nearest() {
  ret half 0xH3ABB
}

; It folds to the neighbour on the other side of the true value.
define half @src_neighbour() {
  %r = call half @llvm.sin.f16(half 1.0)
  ret half %r
}
define half @tgt_neighbour() {
  ret half 0xH3ABC
}
