@a = global float 1.0, align 4
define float @f() {
%r = load float, ptr @a, align 16
ret float %r
}
