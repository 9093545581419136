version: 1
says: >-
  All sixteen bytes can be read, and poison in the other lanes stays there.
language: llvm
undef_inputs: false
verdicts: {llvm-22: valid, llvm-2018: valid, llvm-19: valid, llvm-trunk: valid, alive2: valid, opt-22: valid}
source: |
  define float @f(ptr dereferenceable(16) %p) {
    %v = load float, ptr %p, align 16
    ret float %v
  }
target: |
  define float @f(ptr dereferenceable(16) %p) {
    %w = load <4 x float>, ptr %p, align 16
    %v = extractelement <4 x float> %w, i32 0
    ret float %v
  }
