// EXPECT: invalid|unknown
// The two folds have the same op and result, but items of different types.
func.func @src(%a: tensor<1x1x100xf16>, %b: tensor<1x100x1xf16>) -> (tensor<1x1x1xf32>) {
  %r = tosa.matmul %a, %b : (tensor<1x1x100xf16>, tensor<1x100x1xf16>) -> tensor<1x1x1xf32>
  return %r : tensor<1x1x1xf32>
}
func.func @tgt(%a: tensor<1x1x100xf16>, %b: tensor<1x100x1xf16>) -> (tensor<1x1x1xf32>) {
  %p = arith.bitcast %a : tensor<1x1x100xf16> to tensor<1x1x100xbf16>
  %q = arith.bitcast %b : tensor<1x100x1xf16> to tensor<1x100x1xbf16>
  %r = tosa.matmul %p, %q : (tensor<1x1x100xbf16>, tensor<1x100x1xbf16>) -> tensor<1x1x1xf32>
  return %r : tensor<1x1x1xf32>
}
