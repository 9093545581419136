; For --passes=instcombine, which changes two of these functions.
define float @halve(float %x) {
  %r = fdiv float %x, 2.0
  ret float %r
}

define float @subtract_negation(float %x, float %y) {
  %n = fneg float %y
  %r = fsub float %x, %n
  ret float %r
}

define float @third(float %x) {
  %r = fdiv float %x, 3.0
  ret float %r
}
