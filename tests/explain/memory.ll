; Each pair is wrong in one way. test_memory.py says what its counterexample must tell.
@g = global [2 x float] zeroinitializer
declare void @use(ptr)
declare ptr @malloc(i64)

define void @src_packed(ptr %out, ptr %in) {
  %a = load float, ptr %in
  %s = fneg float %a
  store float %s, ptr %out
  %in1 = getelementptr inbounds float, ptr %in, i64 1
  %out1 = getelementptr inbounds float, ptr %out, i64 1
  %b = load float, ptr %in1
  %t = fneg float %b
  store float %t, ptr %out1
  ret void
}
define void @tgt_packed(ptr %out, ptr %in) {
  %v = load <2 x float>, ptr %in, align 4
  %m = fneg <2 x float> %v
  store <2 x float> %m, ptr %out, align 4
  ret void
}

define void @src_element(ptr %a) {
  %p = getelementptr inbounds float, ptr %a, i64 1
  %x = load float, ptr %p
  %y = fadd nnan float %x, 0.0
  store float %y, ptr %p
  ret void
}
define void @tgt_element(ptr %a) {
  ret void
}

define float @src_noalias(ptr %p, ptr %q) {
  store float 1.0, ptr %p
  %x = load float, ptr %q
  ret float %x
}
define float @tgt_noalias(ptr noalias noundef nonnull writeonly %p, ptr readonly captures(none) %q) nounwind {
  store float 1.0, ptr %p
  %x = load float, ptr %q
  ret float %x
}

define void @src_readonly(ptr %p) {
  store float 1.0, ptr %p
  ret void
}
define void @tgt_readonly(ptr nonnull readonly captures(none) %p) {
  store float 1.0, ptr %p
  ret void
}

define float @src_writeonly(ptr %p) {
  %x = load float, ptr %p
  ret float %x
}
define float @tgt_writeonly(ptr writeonly captures(none) %p) {
  %x = load float, ptr %p
  ret float %x
}

define float @src_dereferenceable(ptr dereferenceable(4) %p) {
  %x = load float, ptr %p
  ret float %x
}
define float @tgt_dereferenceable(ptr dereferenceable(8) %p) {
  %x = load float, ptr %p
  ret float %x
}

define ptr @src_captures(ptr %p) {
  ret ptr %p
}
define ptr @tgt_captures(ptr captures(none) %p) {
  ret ptr %p
}

define void @src_memory(ptr %p) {
  store float 1.0, ptr @g
  ret void
}
define void @tgt_memory(ptr %p) memory(argmem: write) {
  store float 1.0, ptr @g
  ret void
}

define i32 @src_tbaa(ptr %p, ptr %q) {
  store float 1.0, ptr %p
  %x = load i32, ptr %q
  ret i32 %x
}
define i32 @tgt_tbaa(ptr %p, ptr %q) {
  store float 1.0, ptr %p, !tbaa !3
  %x = load i32, ptr %q, !tbaa !4
  ret i32 %x
}

define void @src_call(float %x) {
  %l = alloca [2 x float]
  %m = getelementptr float, ptr %l, i64 1
  store float -0.0, ptr %m
  call void @use(ptr %l)
  ret void
}
define void @tgt_call(float %x) {
  %unused = alloca i8
  %l = alloca [2 x float]
  %m = getelementptr float, ptr %l, i64 1
  store float 0.0, ptr %m
  call void @use(ptr %l)
  ret void
}

define float @src_clobbered(ptr %p) {
  store float 1.0, ptr %p
  call void @use(ptr %p)
  %x = load float, ptr %p
  ret float %x
}
define float @tgt_clobbered(ptr %p) {
  store float 1.0, ptr %p
  call void @use(ptr %p)
  ret float 1.0
}

define float @src_global(ptr %p) {
  store float 1.0, ptr @g
  store float 2.0, ptr %p
  %x = load float, ptr @g
  ret float %x
}
define float @tgt_global(ptr %p) {
  store float 1.0, ptr @g
  store float 2.0, ptr %p
  ret float 1.0
}

define float @src_indirect(ptr %vector) {
  %data = load ptr, ptr %vector
  %x = load float, ptr %data
  %y = fadd nnan float %x, 0.0
  ret float %y
}
define float @tgt_indirect(ptr %vector) {
  %data = load ptr, ptr %vector
  %x = load float, ptr %data
  ret float %x
}

define ptr @src_pointer(ptr %p) {
  %r = getelementptr i8, ptr %p, i64 4
  ret ptr %r
}
define ptr @tgt_pointer(ptr %p) {
  %r = getelementptr i8, ptr %p, i64 8
  ret ptr %r
}

!0 = !{!"root"}
!1 = !{!"float", !0, i64 0}
!2 = !{!"int", !0, i64 0}
!3 = !{!1, !1, i64 0}
!4 = !{!2, !2, i64 0}
