// A shift by the width is folded to 1.
func.func @src_folded(%x: tensor<i8>) -> tensor<i8> {
  %n = stablehlo.constant dense<8> : tensor<i8>
  %r = stablehlo.shift_left %x, %n : tensor<i8>
  return %r : tensor<i8>
}
func.func @tgt_folded(%x: tensor<i8>) -> tensor<i8> {
  %r = stablehlo.constant dense<1> : tensor<i8>
  return %r : tensor<i8>
}

// A shift is lowered with no test of the count.
func.func @src_lowered(%x: tensor<i8>, %n: tensor<i8>) -> tensor<i8> {
  %r = stablehlo.shift_left %x, %n : tensor<i8>
  return %r : tensor<i8>
}
func.func @tgt_lowered(%x: tensor<i8>, %n: tensor<i8>) -> tensor<i8> {
  %r = arith.shli %x, %n : tensor<i8>
  return %r : tensor<i8>
}
