; EXPECT(--bidirectional): valid
; The second direction adds a speculatable call. Checked by itself (tgt as the source), it is valid.
declare i32 @g(i32) speculatable memory(none) nounwind willreturn
define i32 @f(i32 %x) { %r = call i32 @g(i32 %x)
 ret i32 %x }
