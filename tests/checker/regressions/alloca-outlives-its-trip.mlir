// EXPECT: invalid|unknown
// scf.for is an allocation scope, so the load comes after the end of the life.
func.func @src(%v: i32, %m: memref<i32>) -> (i32) {
  return %v : i32
}
func.func @tgt(%v: i32, %m: memref<i32>) -> (i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %c1 step %c1 iter_args(%p = %m) -> (memref<i32>) { %u = memref.alloca() : memref<i32>
  memref.store %v, %u[] : memref<i32>
  scf.yield %u : memref<i32> }
  %e = memref.load %r[] : memref<i32>
  return %e : i32
}
