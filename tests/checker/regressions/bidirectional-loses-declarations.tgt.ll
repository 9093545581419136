declare i32 @g(i32) speculatable memory(none) nounwind willreturn
define i32 @f(i32 %x) { ret i32 %x }
