// EXPECT: invalid|unknown
// Each loop has totals of its own.
func.func @src(%a: tensor<8x8xi32>, %s: i32) -> (i32) {
  %c0 = arith.constant 0 : index
  %c8 = arith.constant 8 : index
  %c1 = arith.constant 1 : index
  %r = scf.parallel (%i) = (%c0) to (%c8) step (%c1) init (%s) -> i32 { %q = scf.parallel (%j) = (%c0) to (%c8) step (%c1) init (%s) -> i32 { %e = tensor.extract %a[%i, %j] : tensor<8x8xi32>
  scf.reduce(%e : i32) { ^bb0(%l: i32, %k: i32): %u = arith.addi %l, %k : i32
  scf.reduce.return %u : i32 } }
  scf.reduce(%q : i32) { ^bb0(%l: i32, %k: i32): %u = arith.addi %l, %k : i32
  scf.reduce.return %u : i32 } }
  return %r : i32
}
func.func @tgt(%a: tensor<8x8xi32>, %s: i32) -> (i32) {
  return %s : i32
}
