; Do two uses of one value agree? Each function subtracts a value's bits from themselves.
define i32 @plain(float %x) {
  %bits = bitcast float %x to i32
  %r = sub i32 %bits, %bits
  ret i32 %r
}

define i32 @frozen(float %x) {
  %y = freeze float %x
  %r = call i32 @plain(float %y)
  ret i32 %r
}

define i32 @promised(float %x) {
  %y = fneg nnan float %x
  %r = call i32 @plain(float %y)
  ret i32 %r
}
