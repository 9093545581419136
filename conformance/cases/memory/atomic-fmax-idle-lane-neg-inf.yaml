version: 1
says: >-
  Two lanes share one atomic fmax, and an idle lane gives -inf, which is no identity when the rest are
  NaN.
language: llvm
undef_inputs: false
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
witnesses:
  - args: ["float[nan]", "nan", "1.0", "false"]
source: |
  define float @f(ptr %cell, float nofpclass(snan) %mine, float nofpclass(snan) %other, i1 noundef %other.on) {
  entry:
    %old = atomicrmw fmax ptr %cell, float %mine monotonic, align 4
    br i1 %other.on, label %second, label %out
  second:
    %unused = atomicrmw fmax ptr %cell, float %other monotonic, align 4
    br label %out
  out:
    ret float %old
  }
target: |
  define float @f(ptr %cell, float nofpclass(snan) %mine, float nofpclass(snan) %other, i1 noundef %other.on) {
    %lane = select i1 %other.on, float %other, float 0xFFF0000000000000
    %both = call float @llvm.maxnum.f32(float %mine, float %lane)
    %old = atomicrmw fmax ptr %cell, float %both monotonic, align 4
    ret float %old
  }
