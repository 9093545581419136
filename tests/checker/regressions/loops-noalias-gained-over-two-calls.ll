; EXPECT(--disable-undef-input): invalid

define void @src(ptr noundef %a, ptr noundef %b, i64 noundef %n) {
  call void @wr(ptr %a)
  call void @wr(ptr %b)
  ret void }

define void @tgt(ptr noundef noalias %a, ptr noundef %b, i64 noundef %n) {
  call void @wr(ptr %a)
  call void @wr(ptr %b)
  ret void }

declare void @wr(ptr captures(none)) memory(argmem: write)
