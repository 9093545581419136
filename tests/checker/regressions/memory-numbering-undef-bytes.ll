; EXPECT: invalid

define i16 @src(i1 %c)  {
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
  %x = sext i1 %c to i16
  ret i16 %x
}
define i16 @tgt(i1 %c)  {
  %x = sext i1 %c to i16
  %a = alloca i16
  store i16 %x, ptr %a
  %b = alloca i16
  store i16 %x, ptr %b
  %l = load i8, ptr %b
  store i8 %l, ptr %a
  %y = load i16, ptr %a
  ret i16 %y
}
