; EXPECT(--disable-undef-input): invalid|unknown|unsupported

define void @src(ptr noundef %a) mustprogress {
e:
  br label %l
l:
  %v = load atomic i32, ptr %a monotonic, align 4
  %c = icmp eq i32 %v, 0
  br i1 %c, label %l, label %x
x:
  ret void }

define void @tgt(ptr noundef %a) mustprogress {
e:
  %v = load atomic i32, ptr %a monotonic, align 4
  %c = icmp eq i32 %v, 0
  br label %l
l:
  br i1 %c, label %l, label %x
x:
  ret void }
