; EXPECT: invalid|unknown
define i32 @src_halves2(i1 %u) {
  %x = sext i1 %u to i32
  %m = alloca i32
  store i32 %x, ptr %m
  %m2 = getelementptr i8, ptr %m, i64 2
  ret i32 %x
}
define i32 @tgt_halves2(i1 %u) {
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
  %x = sext i1 %u to i32
  %m = alloca i32
  store i32 %x, ptr %m
  %m2 = getelementptr i8, ptr %m, i64 2
  %a = load i16, ptr %m
  %b = load i16, ptr %m2
  %v0 = insertelement <2 x i16> poison, i16 %a, i32 0
  %v = insertelement <2 x i16> %v0, i16 %b, i32 1
  store <2 x i16> %v, ptr %m, align 2
  %r = load i32, ptr %m
  ret i32 %r
}
define i32 @src_span(i1 %u, i2 noundef %k) {
  %x = sext i1 %u to i32
  %m = alloca i32
  store i32 %x, ptr %m
  %m2 = getelementptr i8, ptr %m, i64 2
  ret i32 %x
}
define i32 @tgt_span(i1 %u, i2 noundef %k) {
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
  %x = sext i1 %u to i32
  %m = alloca i32
  store i32 %x, ptr %m
  %m2 = getelementptr i8, ptr %m, i64 2
  %n = alloca i32
  store i32 %x, ptr %n
  %l = zext i2 %k to i64
  call void @llvm.memcpy.p0.p0.i64(ptr %n, ptr %m, i64 %l, i1 false)
  %r = load i32, ptr %n
  ret i32 %r
}
