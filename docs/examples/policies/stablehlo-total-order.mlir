// Every float is taken to equal itself.
func.func @src(%x: tensor<f16>) -> tensor<i1> {
  %r = stablehlo.compare EQ, %x, %x, TOTALORDER : (tensor<f16>, tensor<f16>) -> tensor<i1>
  return %r : tensor<i1>
}
func.func @tgt(%x: tensor<f16>) -> tensor<i1> {
  %r = stablehlo.constant dense<true> : tensor<i1>
  return %r : tensor<i1>
}
