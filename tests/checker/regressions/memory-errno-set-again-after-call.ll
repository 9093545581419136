; EXPECT(--policy errno=observed): invalid
declare void @f()
declare float @logf(float)
define void @src()  {
  %r = call float @logf(float -1.0)
  call void @f()
  ret void
}
define void @tgt()  {
  %r = call float @logf(float -1.0)
  call void @f()
  %s = call float @logf(float -1.0)
  ret void
}
