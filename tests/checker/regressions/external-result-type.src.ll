; EXPECT: invalid
; The target calls each function with another result type than it has, which is UB (or at least another register).
declare <2 x i32> @g()
declare void @v()
declare { float, float } @p(float) memory(none) nounwind willreturn
define i32 @f() { %a = call <2 x i32> @g()
 %r = extractelement <2 x i32> %a, i32 0
 ret i32 %r }
define void @f2() { call void @v()
 ret void }
define float @f3(float %x) { %a = call {float,float} @p(float %x)
 %r = extractvalue {float,float} %a, 0
 ret float %r }
