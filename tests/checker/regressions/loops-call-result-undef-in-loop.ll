; EXPECT: invalid

define i32 @src(i64 noundef %n)  {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %x = call i32 @geti()
  %y = mul i32 %x, 2
  br label %latch
latch:
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret i32 %y
}

define i32 @tgt(i64 noundef %n)  {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %x = call i32 @geti()
  %y = add i32 %x, %x
  br label %latch
latch:
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret i32 %y
}

declare i32 @geti()
