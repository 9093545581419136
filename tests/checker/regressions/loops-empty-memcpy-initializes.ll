; EXPECT(--disable-undef-input): invalid

define void @src(ptr noundef noalias %a, ptr noundef %b, i64 noundef %n) {
entry:
  %z = icmp eq i64 %n, 0
  br i1 %z, label %exit, label %loop
loop:
  %i = phi i64 [0, %entry], [%next, %loop]
  %q = getelementptr inbounds i8, ptr %b, i64 %i
  %x = load i8, ptr %q
  %p = getelementptr inbounds i8, ptr %a, i64 %i
  store i8 %x, ptr %p
  %next = add nuw i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

define void @tgt(ptr noundef noalias %a, ptr noundef %b, i64 noundef %n) {
  call void @llvm.memcpy.p0.p0.i64(ptr initializes((0,1)) %a, ptr %b, i64 %n, i1 false)
  ret void }
