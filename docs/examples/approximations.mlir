func.func @acos(%x: f32) -> f32 {
  %r = math.acos %x : f32
  return %r : f32
}
func.func @asin(%x: f32) -> f32 {
  %r = math.asin %x : f32
  return %r : f32
}
func.func @atan(%x: f32) -> f32 {
  %r = math.atan %x : f32
  return %r : f32
}
func.func @cbrt(%x: f32) -> f32 {
  %r = math.cbrt %x : f32
  return %r : f32
}
func.func @cos(%x: f32) -> f32 {
  %r = math.cos %x : f32
  return %r : f32
}
func.func @erf(%x: f32) -> f32 {
  %r = math.erf %x : f32
  return %r : f32
}
func.func @erfc(%x: f32) -> f32 {
  %r = math.erfc %x : f32
  return %r : f32
}
func.func @exp(%x: f32) -> f32 {
  %r = math.exp %x : f32
  return %r : f32
}
func.func @expm1(%x: f32) -> f32 {
  %r = math.expm1 %x : f32
  return %r : f32
}
func.func @log(%x: f32) -> f32 {
  %r = math.log %x : f32
  return %r : f32
}
func.func @log1p(%x: f32) -> f32 {
  %r = math.log1p %x : f32
  return %r : f32
}
func.func @log2(%x: f32) -> f32 {
  %r = math.log2 %x : f32
  return %r : f32
}
func.func @sin(%x: f32) -> f32 {
  %r = math.sin %x : f32
  return %r : f32
}
func.func @tanh(%x: f32) -> f32 {
  %r = math.tanh %x : f32
  return %r : f32
}
