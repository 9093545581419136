// EXPECT: valid|unknown
// If %x is empty, nothing is read at index 5.
func.func @src(%x: tensor<?xi32>, %o: tensor<?xi32>) -> (tensor<?xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c5 = arith.constant 5 : index
  %n = tensor.dim %x, %c0 : tensor<?xi32>
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%t = %o) -> tensor<?xi32> { %a = tensor.extract %x[%i] : tensor<?xi32>
  %b = tensor.extract %t[%c5] : tensor<?xi32>
  %s = arith.addi %a, %b : i32
  %w = tensor.insert %s into %t[%c5] : tensor<?xi32>
  scf.yield %w : tensor<?xi32> }
  return %r : tensor<?xi32>
}
func.func @tgt(%x: tensor<?xi32>, %o: tensor<?xi32>) -> (tensor<?xi32>) {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (5)>], iterator_types = ["reduction"]} ins(%x : tensor<?xi32>) outs(%o : tensor<?xi32>) { ^bb0(%a: i32, %b: i32): %s = arith.addi %a, %b : i32
  linalg.yield %s : i32 } -> tensor<?xi32>
  return %r : tensor<?xi32>
}
