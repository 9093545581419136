version: 1
says: >-
  The address of the local never escapes.
language: llvm
undef_inputs: false
verdicts: {llvm-22: valid, llvm-2018: valid, llvm-19: valid, llvm-trunk: valid, alive2: valid, opt-22: valid}
source: |
  declare void @touch()
  define float @f(float %x) {
    %a = alloca float
    store float %x, ptr %a
    call void @touch()
    %r = load float, ptr %a
    ret float %r
  }
target: |
  declare void @touch()
  define float @f(float %x) {
    call void @touch()
    ret float %x
  }
