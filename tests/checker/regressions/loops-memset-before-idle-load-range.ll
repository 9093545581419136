; EXPECT(--disable-undef-input --timeout=3): invalid|unknown|unsupported

define void @src(ptr noundef %a, i8 %v, i64 noundef %n) {
entry:
  %z = icmp eq i64 %n, 0
  br i1 %z, label %exit, label %pre
pre:
  br label %loop
loop:
  %i = phi i64 [0, %pre], [%next, %loop]
  %p = getelementptr inbounds i8, ptr %a, i64 %i
  %x = load i8, ptr %p, !range !1, !noundef !0
  store i8 0, ptr %p
  %next = add nuw i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

define void @tgt(ptr noundef %a, i8 %v, i64 noundef %n) {
entry:
  %z = icmp eq i64 %n, 0
  br i1 %z, label %exit, label %pre
pre:
  call void @llvm.memset.p0.i64(ptr %a, i8 0, i64 %n, i1 false)
  br label %loop
loop:
  %i = phi i64 [0, %pre], [%next, %loop]
  %p = getelementptr inbounds i8, ptr %a, i64 %i
  %x = load i8, ptr %p, !range !1, !noundef !0
  %next = add nuw i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

!0 = !{}
!1 = !{i8 1, i8 0}
