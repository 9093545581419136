; EXPECT: valid
; The call promises not to write inaccessible memory, so the mode stays. With the promise on the declaration this is valid.
declare void @e()
define i32 @src() strictfp { %a = call i32 @llvm.get.rounding() strictfp
 call void @e() strictfp memory(readwrite, inaccessiblemem: read)
 %b = call i32 @llvm.get.rounding() strictfp
 ret i32 %b }
define i32 @tgt() strictfp { %a = call i32 @llvm.get.rounding() strictfp
 call void @e() strictfp memory(readwrite, inaccessiblemem: read)
 ret i32 %a }
