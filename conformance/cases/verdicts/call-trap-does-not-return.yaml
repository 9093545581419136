version: 1
says: >-
  llvm.trap is noreturn whatever its declaration says; SimplifyCFG does this.
language: llvm
verdicts: {llvm-22: valid, llvm-2018: valid, llvm-19: valid, llvm-trunk: valid, alive2: valid, opt-22: valid}
source: |
  declare void @llvm.trap()

  define float @f(float noundef %x) {
    call void @llvm.trap()
    ret float %x
  }
target: |
  declare void @llvm.trap()

  define float @f(float noundef %x) {
    call void @llvm.trap()
    unreachable
  }
