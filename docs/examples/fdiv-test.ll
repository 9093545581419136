; RUN: opt -passes=instcombine -S < %s | FileCheck %s

define float @by_four(float %x) {
; CHECK-LABEL: @by_four(
; CHECK-NEXT:    [[R:%.*]] = fmul float [[X:%.*]], 2.500000e-01
; CHECK-NEXT:    ret float [[R]]
;
  %r = fdiv float %x, 4.0
  ret float %r
}

define float @by_half(float %x) {
; CHECK-LABEL: @by_half(
; CHECK-NEXT:    [[R:%.*]] = fadd float [[X:%.*]], [[X]]
; CHECK-NEXT:    ret float [[R]]
;
  %r = fdiv float %x, 0.5
  ret float %r
}

define float @sum_by_three(float %x, float %y) {
; CHECK-LABEL: @sum_by_three(
; CHECK-NEXT:    [[S:%.*]] = fadd float [[X:%.*]], [[Y:%.*]]
; CHECK-NEXT:    [[Q:%.*]] = fmul float [[S]], 0x3FD5555560000000
; CHECK-NEXT:    [[R:%.*]] = fneg float [[Q]]
; CHECK-NEXT:    ret float [[R]]
;
  %s = fadd float %x, %y
  %q = fdiv float %s, 3.0
  %r = fneg float %q
  ret float %r
}
