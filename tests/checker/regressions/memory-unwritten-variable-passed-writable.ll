; EXPECT: invalid|unknown|unsupported
@v = internal global i32 3
define internal i32 @get(ptr writable dereferenceable(4) %p) {
  %x = load i32, ptr %p
  ret i32 %x
}
define i32 @src() {
  %x = call i32 @get(ptr @v)
  ret i32 %x
}
define i32 @tgt() {
  ret i32 99
}
