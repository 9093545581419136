; Two negations become one of a vector. That is right only if %out cannot overlap %in.
define void @src(ptr %in, ptr %out) {
  %a = load float, ptr %in
  %s = fneg float %a
  store float %s, ptr %out
  %in1 = getelementptr inbounds float, ptr %in, i64 1
  %out1 = getelementptr inbounds float, ptr %out, i64 1
  %b = load float, ptr %in1
  %t = fneg float %b
  store float %t, ptr %out1
  ret void
}

define void @tgt(ptr %in, ptr %out) {
  %v = load <2 x float>, ptr %in, align 4
  %n = fneg <2 x float> %v
  store <2 x float> %n, ptr %out, align 4
  ret void
}
