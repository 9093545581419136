; EXPECT: invalid|unknown
define <2 x float> @src_tied(i1 %u) {
  %v = select i1 %u, <2 x float> <float 1.0, float 1.0>, <2 x float> <float 2.0, float 2.0>
  %m = alloca <2 x float>
  %n = alloca <2 x float>
  store <2 x float> %v, ptr %m
  %m2 = getelementptr i8, ptr %m, i64 4
  %n2 = getelementptr i8, ptr %n, i64 4
  ret <2 x float> %v
}
define <2 x float> @tgt_tied(i1 %u) {
  %pad0 = add i32 0, 1
  %pad1 = add i32 1, 1
  %pad2 = add i32 2, 1
  %pad3 = add i32 3, 1
  %pad4 = add i32 4, 1
  %pad5 = add i32 5, 1
  %pad6 = add i32 6, 1
  %pad7 = add i32 7, 1
  %pad8 = add i32 8, 1
  %pad9 = add i32 9, 1
  %pad10 = add i32 10, 1
  %v = select i1 %u, <2 x float> <float 1.0, float 1.0>, <2 x float> <float 2.0, float 2.0>
  %m = alloca <2 x float>
  %n = alloca <2 x float>
  store <2 x float> %v, ptr %m
  %m2 = getelementptr i8, ptr %m, i64 4
  %n2 = getelementptr i8, ptr %n, i64 4
  %a = load float, ptr %m
  %b = load float, ptr %m2
  store float %a, ptr %n
  store float %b, ptr %n2
  %r = load <2 x float>, ptr %n
  ret <2 x float> %r
}
define <2 x float> @src_maskt(i1 %u) {
  %v = select i1 %u, <2 x float> <float 1.0, float 1.0>, <2 x float> <float 2.0, float 2.0>
  %m = alloca <2 x float>
  %n = alloca <2 x float>
  store <2 x float> %v, ptr %m
  %m2 = getelementptr i8, ptr %m, i64 4
  %n2 = getelementptr i8, ptr %n, i64 4
  ret <2 x float> %v
}
define <2 x float> @tgt_maskt(i1 %u) {
  %pad0 = add i32 0, 1
  %pad1 = add i32 1, 1
  %pad2 = add i32 2, 1
  %pad3 = add i32 3, 1
  %pad4 = add i32 4, 1
  %pad5 = add i32 5, 1
  %pad6 = add i32 6, 1
  %pad7 = add i32 7, 1
  %pad8 = add i32 8, 1
  %pad9 = add i32 9, 1
  %pad10 = add i32 10, 1
  %v = select i1 %u, <2 x float> <float 1.0, float 1.0>, <2 x float> <float 2.0, float 2.0>
  %m = alloca <2 x float>
  %n = alloca <2 x float>
  store <2 x float> %v, ptr %m
  %m2 = getelementptr i8, ptr %m, i64 4
  %n2 = getelementptr i8, ptr %n, i64 4
  call void @llvm.masked.store.v2f32.p0(<2 x float> %v, ptr %m, <2 x i1> <i1 true, i1 false>)
  %r = load <2 x float>, ptr %m
  ret <2 x float> %r
}
