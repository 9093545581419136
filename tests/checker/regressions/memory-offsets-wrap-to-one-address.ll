; EXPECT: invalid
target datalayout = "p:32:32"
define i16 @src_p3(ptr %p, ptr %q) {
  %a = getelementptr i8, ptr %p, i32 2147483646
  %b = getelementptr i8, ptr %p, i32 2147483648
  store float 1.0, ptr %a, align 1
  %r = load i16, ptr %b, align 1
  ret i16 %r
}
define i16 @tgt_p3(ptr %p, ptr %q) {
  %a = getelementptr i8, ptr %p, i32 2147483646
  %b = getelementptr i8, ptr %p, i32 2147483648
  %r = load i16, ptr %b, align 1
  store float 1.0, ptr %a, align 1
  ret i16 %r
}
