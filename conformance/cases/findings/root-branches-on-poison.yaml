version: 1
says: >-
  The test for a negative operand is a branch, which is undefined on poison.
language: llvm
undef_inputs: false
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
witnesses:
  - args: ["poison"]
source: |
  declare float @sqrtf(float)
  define float @f(float %x) {
    %r = call float @sqrtf(float %x)
    ret float %r
  }
target: |
  declare float @sqrtf(float)
  define float @f(float %x) {
  entry:
    %quick = call float @sqrtf(float %x) memory(none)
    %fine = fcmp oge float %x, 0.0
    br i1 %fine, label %done, label %slow
  slow:
    %again = call float @sqrtf(float %x)
    br label %done
  done:
    %r = phi float [%quick, %entry], [%again, %slow]
    ret float %r
  }
