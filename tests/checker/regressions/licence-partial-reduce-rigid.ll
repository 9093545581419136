; EXPECT: licensed|unknown
; Both ops have reassoc, and only the order of a sum changes. The same with vector.reduce.fadd is licensed.
define <1 x float> @src(<1 x float> noundef %a, <2 x float> noundef %b, <1 x float> noundef %c) {
  %p = call reassoc <1 x float> @llvm.vector.partial.reduce.fadd.v1f32.v2f32(<1 x float> %a, <2 x float> %b)
  %r = fadd reassoc <1 x float> %p, %c
  ret <1 x float> %r
}
define <1 x float> @tgt(<1 x float> noundef %a, <2 x float> noundef %b, <1 x float> noundef %c) {
  %p = fadd reassoc <1 x float> %a, %c
  %r = call reassoc <1 x float> @llvm.vector.partial.reduce.fadd.v1f32.v2f32(<1 x float> %p, <2 x float> %b)
  ret <1 x float> %r
}
