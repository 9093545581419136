; A branch on undef appears, though both ways lead to the same place.
define half @src() {
  ret half 1.0
}
define half @tgt() {
  br i1 undef, label %end, label %end
end:
  ret half 1.0
}
