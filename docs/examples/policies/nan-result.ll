; 0 / 0 folds to the NaN whose payload is all ones.
define half @src_ones() {
  %r = fdiv half 0.0, 0.0
  ret half %r
}
define half @tgt_ones() {
  ret half 0xH7FFF
}

; Payload 1 goes in, and payload 2 comes out.
define half @src_other() {
  %r = fadd half 0xH7E01, 1.0
  ret half %r
}
define half @tgt_other() {
  ret half 0xH7E02
}
