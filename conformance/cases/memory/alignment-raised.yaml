version: 1
says: >-
  p may be aligned to four bytes only.
language: llvm
undef_inputs: false
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
witnesses:
  - args: ["float[0, 1, 2, 3, 4] + 4"]
source: |
  define <4 x float> @f(ptr %p) {
    %v = load <4 x float>, ptr %p, align 4
    ret <4 x float> %v
  }
target: |
  define <4 x float> @f(ptr %p) {
    %v = load <4 x float>, ptr %p, align 16
    ret <4 x float> %v
  }
