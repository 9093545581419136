version: 1
says: >-
  The lane that is off may lie outside the object.
language: llvm
undef_inputs: false
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
witnesses:
  - args: ["float[1]", "<true, false>"]
source: |
  define <2 x float> @f(ptr %p, <2 x i1> noundef %m) {
    %v = call <2 x float> @llvm.masked.load.v2f32.p0(ptr align 4 %p, <2 x i1> %m, <2 x float> zeroinitializer)
    ret <2 x float> %v
  }
target: |
  define <2 x float> @f(ptr %p, <2 x i1> noundef %m) {
    %w = load <2 x float>, ptr %p, align 4
    %v = select <2 x i1> %m, <2 x float> %w, <2 x float> zeroinitializer
    ret <2 x float> %v
  }
