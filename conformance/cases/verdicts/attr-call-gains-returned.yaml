version: 1
says: >-
  The target promises that @h returns its argument.
language: llvm
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
witnesses:
  - args: ["0.0"]
source: |
  declare float @h(float)

  define float @f(float noundef %x) {
    %r = call float @h(float %x)
    ret float %r
  }
target: |
  declare float @h(float)

  define float @f(float noundef %x) {
    %r = call float @h(float returned %x)
    ret float %r
  }
