version: 1
says: >-
  Returning poison already breaks the promise (as Alive2 reads it), or 1.0 would not refine poison.
language: llvm
verdicts: {llvm-22: valid, llvm-2018: valid, llvm-19: valid, llvm-trunk: valid, alive2: valid, opt-22: valid}
source: |
  define float @f(float noundef returned %x) {
    ret float poison
  }
target: |
  define float @f(float noundef returned %x) {
    ret float 1.0
  }
