// EXPECT: valid
// A predicate of no axes asks nothing of the other sizes.
func.func @src(%p: tensor<i1>, %x: tensor<?xf32>) -> (tensor<?xf32>) {
  %r = stablehlo.reverse %x, dims = [0] : tensor<?xf32>
  return %r : tensor<?xf32>
}
func.func @tgt(%p: tensor<i1>, %x: tensor<?xf32>) -> (tensor<?xf32>) {
  %t = stablehlo.constant dense<true> : tensor<i1>
  %y = stablehlo.select %t, %x, %x : tensor<i1>, tensor<?xf32>
  %r = stablehlo.reverse %y, dims = [0] : tensor<?xf32>
  return %r : tensor<?xf32>
}
