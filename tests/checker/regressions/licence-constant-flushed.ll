; EXPECT: invalid|unknown
; The combined constant 2^-140 is subnormal, and this function reads it as zero. At x = 2^100 the source is 
; 2^-40 and the target 0, as for every finite x.
define float @src(float noundef %x) "denormal-fp-math"="preserve-sign,preserve-sign" {
  %t0 = fmul reassoc float %x, 0x39B0000000000000
  %t1 = fmul reassoc float %t0, 0x3D70000000000000
  ret float %t1
}
define float @tgt(float noundef %x) "denormal-fp-math"="preserve-sign,preserve-sign" {
  %t0 = fmul reassoc float %x, 0x3730000000000000
  ret float %t0
}

