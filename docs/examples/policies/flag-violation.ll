; A broken promise folds to poison.
define half @src_poison() {
  %r = fdiv nnan half 0.0, 0.0
  ret half %r
}
define half @tgt_poison() {
  ret half poison
}

; It folds to undef.
define half @src_undef() {
  %r = fdiv nnan half 0.0, 0.0
  ret half %r
}
define half @tgt_undef() {
  ret half undef
}
