; EXPECT: valid
; Both calls get the same value on both sides, poison or not; only the spelling of the second argument differs.
declare i32 @g(i32) memory(none) nounwind willreturn
define i32 @src(i32 noundef %x, i32 noundef %y) { %s = add nsw i32 %x, %y
 %a = call i32 @g(i32 %s)
 %b = call i32 @g(i32 %s)
 %r = sub i32 %a, %b
 ret i32 %r }
define i32 @tgt(i32 noundef %x, i32 noundef %y) { %s = add nsw i32 %x, %y
 %t = add nsw i32 %y, %x
 %a = call i32 @g(i32 %s)
 %b = call i32 @g(i32 %t)
 %r = sub i32 %a, %b
 ret i32 %r }
