version: 1
says: >-
  The target promises memory(read) of the call, which is UB if @g breaks it.
language: llvm
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
witnesses:
  - args: ["0.0"]
source: |
  declare void @g(float)

  define void @f(float noundef %x) {
    call void @g(float %x)
    ret void
  }
target: |
  declare void @g(float)

  define void @f(float noundef %x) {
    call void @g(float %x) memory(read)
    ret void
  }
