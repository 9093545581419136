version: 1
says: >-
  A licensed value may be stored.
language: llvm
undef_inputs: false
verdicts: {llvm-22: licensed, llvm-2018: licensed, llvm-19: licensed, llvm-trunk: licensed, alive2: licensed, opt-22: licensed}
source: |
  define void @f(ptr %p, float %x, float %y) {
    %o = load float, ptr %p
    %a = fadd reassoc nsz float %o, %x
    %b = fadd reassoc nsz float %a, %y
    store float %b, ptr %p
    ret void
  }
target: |
  define void @f(ptr %p, float %x, float %y) {
    %o = load float, ptr %p
    %a = fadd reassoc nsz float %x, %y
    %b = fadd reassoc nsz float %o, %a
    store float %b, ptr %p
    ret void
  }
