; EXPECT: invalid

define ptr @src(ptr noundef %p, i64 %i)  {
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
  %a = getelementptr i16, ptr %p, i64 %i
  ret ptr %a
}
define ptr @tgt(ptr noundef %p, i64 %i)  {
  %a = getelementptr i8, ptr %p, i64 %i
  %b = getelementptr i8, ptr %a, i64 %i
  ret ptr %b
}
