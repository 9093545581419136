// EXPECT: invalid
// The poison does not make the size of %x 1.
func.func @src(%x: tensor<?xf32>) -> (tensor<?xf32>, index) {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %x, %c0 : tensor<?xf32>
  %u = ub.poison : tensor<?xf32>
  %r = arith.addf %x, %u : tensor<?xf32>
  return %r, %n : tensor<?xf32>, index
}
func.func @tgt(%x: tensor<?xf32>) -> (tensor<?xf32>, index) {
  %c1 = arith.constant 1 : index
  return %x, %c1 : tensor<?xf32>, index
}
