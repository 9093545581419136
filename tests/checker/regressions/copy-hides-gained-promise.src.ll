; EXPECT: invalid
; The target declares @g noreturn, and @g returns. The copy of the body replaces the declaration, promises and all.
define available_externally i32 @g(i32 %x) { ret i32 %x }
define i32 @f(i32 %x) { %r = call i32 @g(i32 %x)
 ret i32 %r }
