; EXPECT: invalid|unsupported
@a = external constant float, align 4
define float @f() {
%r = load float, ptr @a, align 4
ret float %r
}
