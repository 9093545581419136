; EXPECT: licensed|unknown
; What opt-22 -passes=lower-matrix-intrinsics does under contract: a product is fused with its sum.
define <1 x float> @src(<2 x float> noundef %a, <2 x float> noundef %b) {
  %r = call contract <1 x float> @llvm.matrix.multiply.v1f32.v2f32.v2f32(<2 x float> %a, <2 x float> %b, i32 1, i32 2, i32 1)
  ret <1 x float> %r
}
define <1 x float> @tgt(<2 x float> noundef %a, <2 x float> noundef %b) {
  %a0 = shufflevector <2 x float> %a, <2 x float> poison, <1 x i32> <i32 0>
  %a1 = shufflevector <2 x float> %a, <2 x float> poison, <1 x i32> <i32 1>
  %b0 = shufflevector <2 x float> %b, <2 x float> poison, <1 x i32> <i32 0>
  %b1 = shufflevector <2 x float> %b, <2 x float> poison, <1 x i32> <i32 1>
  %p = fmul contract <1 x float> %a0, %b0
  %r = call contract <1 x float> @llvm.fmuladd.v1f32(<1 x float> %a1, <1 x float> %b1, <1 x float> %p)
  ret <1 x float> %r
}
