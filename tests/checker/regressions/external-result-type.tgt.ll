declare i32 @g()
declare [8 x i64] @v()
declare float @p(float) memory(none) nounwind willreturn
define i32 @f() { %a = call i32 @g()
 ret i32 %a }
define void @f2() { call [8 x i64] @v()
 ret void }
define float @f3(float %x) { %a = call float @p(float %x)
 ret float %a }
