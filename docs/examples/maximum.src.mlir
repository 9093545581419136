// maximumf gives NaN if either operand is one.
func.func @larger(%x: f32, %y: f32) -> f32 {
  %r = arith.maximumf %x, %y : f32
  return %r : f32
}
