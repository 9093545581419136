version: 1
says: >-
  With p = q the load sees 0.0.
language: llvm
undef_inputs: false
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
witnesses:
  - args: ["float[0]", "%p", "1.0"]
source: |
  define float @f(ptr %p, ptr %q, float %x) {
    store float %x, ptr %p
    store float 0.0, ptr %q
    %r = load float, ptr %p
    ret float %r
  }
target: |
  define float @f(ptr %p, ptr %q, float %x) {
    store float %x, ptr %p
    store float 0.0, ptr %q
    ret float %x
  }
