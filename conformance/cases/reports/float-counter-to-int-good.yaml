version: 1
says: Every value of the counter is an exactly representable integer.
report: https://github.com/llvm/llvm-project/issues/166496
language: llvm
undef_inputs: false
verdicts: {llvm-22: valid, llvm-2018: valid, llvm-19: valid, llvm-trunk: valid, alive2: valid, opt-22: valid}
source: |
  define i32 @f() {
  entry:
    br label %again
  again:
    %pos = phi float [ 10.0, %entry ], [ %next, %again ]
    %done = phi i32 [ 0, %entry ], [ %trips, %again ]
    %trips = add i32 %done, 1
    %next = fadd float %pos, 3.0
    %more = fcmp olt float %next, 24.0
    br i1 %more, label %again, label %leave
  leave:
    ret i32 %trips
  }
target: |
  define i32 @f() {
  entry:
    br label %again
  again:
    %pos = phi i32 [ 10, %entry ], [ %next, %again ]
    %done = phi i32 [ 0, %entry ], [ %trips, %again ]
    %trips = add i32 %done, 1
    %next = add i32 %pos, 3
    %more = icmp slt i32 %next, 24
    br i1 %more, label %again, label %leave
  leave:
    ret i32 %trips
  }
