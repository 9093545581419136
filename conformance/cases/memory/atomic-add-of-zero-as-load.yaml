version: 1
says: >-
  Adding +0.0 turns a stored -0.0 into +0.0.
language: llvm
undef_inputs: false
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
witnesses:
  - args: ["float[-0.0]"]
source: |
  define float @f(ptr %p) {
    %o = atomicrmw fadd ptr %p, float 0.0 monotonic
    ret float %o
  }
target: |
  define float @f(ptr %p) {
    %o = load atomic float, ptr %p monotonic, align 4
    ret float %o
  }
