; x * 1 becomes x, which leaves a signalling NaN as it is.
define half @src_identity(half %x) {
  %r = fmul half %x, 1.0
  ret half %r
}
define half @tgt_identity(half %x) {
  ret half %x
}

; A sum with a signalling NaN folds to a number.
define half @src_number() {
  %r = fadd half 0xH7D00, 1.0
  ret half %r
}
define half @tgt_number() {
  ret half 0.0
}

; It is never reached.
define half @src_trap() {
  %r = fadd half 0xH7D00, 1.0
  ret half %r
}
define half @tgt_trap() {
  unreachable
}
