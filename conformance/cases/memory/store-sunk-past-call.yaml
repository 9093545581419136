version: 1
says: >-
  The callee may read the global.
language: llvm
undef_inputs: false
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
witnesses:
  - args: ["1.0", "@total = float[2]"]
source: |
  @total = external global float
  declare void @touch()
  define void @f(float %x) {
    store float %x, ptr @total
    call void @touch()
    ret void
  }
target: |
  @total = external global float
  declare void @touch()
  define void @f(float %x) {
    call void @touch()
    store float %x, ptr @total
    ret void
  }
