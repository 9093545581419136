; RUN: fpsem check %s --func src_nsz
; RUN: not fpsem check %s --func src_plain | FileCheck %s
; CHECK: invalid (sign of zero)

define float @src_plain(float %x) {
  %r = fadd float %x, 0.0
  ret float %r
}

define float @tgt_plain(float %x) {
  ret float %x
}

define float @src_nsz(float %x) {
  %r = fadd nsz float %x, 0.0
  ret float %r
}

define float @tgt_nsz(float %x) {
  ret float %x
}
