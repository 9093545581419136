; EXPECT: licensed
; Without 'contract' on the last fmul this pair is licensed (product.distribute; nsz is on the result that is 
; replaced). One more flag in the source makes it invalid.
define float @src(float noundef %w, float noundef %x, float noundef %y, float noundef %z) {
  %t0 = fmul reassoc float %x, %y
  %t1 = fmul reassoc float %x, %z
  %t2 = fadd reassoc float %t0, %t1
  %t3 = fmul reassoc contract nsz float %t2, %w
  ret float %t3
}
define float @tgt(float noundef %w, float noundef %x, float noundef %y, float noundef %z) {
  %t0 = fadd reassoc float %y, %z
  %t1 = fmul reassoc float %x, %t0
  %t2 = fmul reassoc float %t1, %w
  ret float %t2
}

