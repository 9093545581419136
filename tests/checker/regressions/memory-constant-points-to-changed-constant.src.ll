; EXPECT: invalid|unsupported
@a = constant float 1.0
@t = constant ptr @a
declare void @use(ptr)
define void @f() {
call void @use(ptr @t)
ret void
}
