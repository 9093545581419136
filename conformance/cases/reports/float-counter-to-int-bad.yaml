version: 1
says: >-
  Past 2^24 the float counter rounds and reaches the bound one trip before the integer counter.
report: https://github.com/llvm/llvm-project/issues/166496
language: llvm
undef_inputs: false
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
witnesses:
  - args: []
    shows: the target gives 5; the source allows 4
source: |
  define i32 @f() {
  entry:
    br label %again
  again:
    %pos = phi float [ 16777210.0, %entry ], [ %next, %again ]
    %done = phi i32 [ 0, %entry ], [ %trips, %again ]
    %trips = add i32 %done, 1
    %next = fadd float %pos, 3.0
    %more = fcmp olt float %next, 16777224.0
    br i1 %more, label %again, label %leave
  leave:
    ret i32 %trips
  }
target: |
  define i32 @f() {
  entry:
    br label %again
  again:
    %pos = phi i32 [ 16777210, %entry ], [ %next, %again ]
    %done = phi i32 [ 0, %entry ], [ %trips, %again ]
    %trips = add i32 %done, 1
    %next = add i32 %pos, 3
    %more = icmp slt i32 %next, 16777224
    br i1 %more, label %again, label %leave
  leave:
    ret i32 %trips
  }
