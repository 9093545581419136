version: 1
says: >-
  Storing a float and loading an integer is a bitcast.
language: llvm
undef_inputs: false
verdicts: {llvm-22: valid, llvm-2018: valid, llvm-19: valid, llvm-trunk: valid, alive2: valid, opt-22: valid}
source: |
  define i32 @f(float %x) {
    %a = alloca float
    store float %x, ptr %a
    %r = load i32, ptr %a
    ret i32 %r
  }
target: |
  define i32 @f(float %x) {
    %r = bitcast float %x to i32
    ret i32 %r
  }
