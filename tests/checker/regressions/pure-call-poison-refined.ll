; EXPECT: valid
; Replacing poison by any value is always a refinement.
declare i32 @g(i32) memory(none) nounwind willreturn
define i32 @src() { %a = call i32 @g(i32 poison)
 %b = call i32 @g(i32 poison)
 %r = sub i32 %a, %b
 ret i32 %r }
define i32 @tgt() { %a = call i32 @g(i32 1)
 %b = call i32 @g(i32 2)
 %r = sub i32 %a, %b
 ret i32 %r }
