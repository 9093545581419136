; Wrong: two executions of one division may give NaNs of different signs.
define i32 @src(float noundef %x) {
  %a = fdiv float %x, %x
  %bits = bitcast float %a to i32
  %r = xor i32 %bits, %bits
  ret i32 %r
}
define i32 @tgt(float noundef %x) {
  %a = fdiv float %x, %x
  %b = fdiv float %x, %x
  %first = bitcast float %a to i32
  %second = bitcast float %b to i32
  %r = xor i32 %first, %second
  ret i32 %r
}
