; EXPECT(--disable-undef-input): invalid|unknown|unsupported

define void @src(ptr noundef %a, ptr noundef %b, i64 noundef %n) mustprogress {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  fence seq_cst
  br label %latch
latch:
  %next = add i64 %i, 1
  %more = icmp ule i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

define void @tgt(ptr noundef %a, ptr noundef %b, i64 noundef %n) mustprogress {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  br label %latch
latch:
  %next = add i64 %i, 1
  %more = icmp ule i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}
