version: 1
language: llvm
undef_inputs: false
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
witnesses:
  - args: ["1.084202e-19", "-1.084202e-19", "1e-45"]
    shows: the target gives 0.0; the source allows 1e-45
source: |
  define float @f(float %x, float %y, float %z) {
    %t0 = fadd float %x, %y
    %t1 = fadd float %t0, %z
    ret float %t1
  }
target: |
  define float @f(float %x, float %y, float %z) {
    %t0 = fadd float %y, %z
    %t1 = fadd float %x, %t0
    ret float %t1
  }
