@a = external constant float, align 16
define float @f() {
%r = load float, ptr @a, align 16
ret float %r
}
