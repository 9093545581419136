// EXPECT: valid|unsupported
// The poison has no size of its own for the target to differ from.
func.func @src(%x: tensor<?xf32>, %p: i1) -> (tensor<?xf32>) {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %x, %c0 : tensor<?xf32>
  %u = ub.poison : tensor<?xf32>
  %r = scf.if %p -> tensor<?xf32> { scf.yield %x : tensor<?xf32> } else { scf.yield %u : tensor<?xf32> }
  return %r : tensor<?xf32>
}
func.func @tgt(%x: tensor<?xf32>, %p: i1) -> (tensor<?xf32>) {
  return %x : tensor<?xf32>
}
