op: check.promises
summary: Whether some conduct of a call breaks a promise that an attribute makes.
description: |-
  What an external function does is part of the environment, and the same on both sides of a rewrite.
  An attribute of the function, of the call or of a caller only makes some conduct undefined. So a
  promise may always be dropped, and may be gained only if the source already rules that conduct out.

  A call that writes memory, hangs or unwinds is an *event*, which the target must repeat in its
  place. Any other may be deleted, and {spec:op}`check.pure_result` gives its result.

  | Conduct | The call |
  |---|---|
  | `read-X`, `write-X` | reads or writes that kind of memory |
  | `return`, `unwind`, `hang` | comes back, raises an exception, or does neither |
  | `spin` | hangs without writing anything |
  | `free`, `synchronise` | frees memory, or communicates with another thread |
  | `call-back`, `re-enter`, `recurse` | calls into the module, into a caller that is running, or into itself |
  | `return-other` | returns something other than the argument marked `returned` |
  | `raise-flag`, `use-mode` | raises a status flag that is read, or rounds by the dynamic mode |
  | `have-effect` | runs an op with the trait `progress`, which counts as writing inaccessible memory |
  | `alias` | reaches what it reaches through one parameter in another way too, and writes it |
  | `capture`, `capture-by-result`, `capture-for-writing` | keeps a pointer beyond its return, returns it, or keeps the right to write by it |
  | `inspect`, `test-null` | looks at a pointer's address, or only at whether it is null |
  | `leave-contents`, `leave-on-unwinding` | leaves what it has written through a pointer for its caller to read |
  | `be-partial`, `misbehave` | has undefined behaviour on some arguments, or on these |
  | `mismatch-abi` | has another convention, or extends a value otherwise, than in the source |

  Every call makes the promise `call`. `nested` says that the promise is a caller's.
source: LangRef 22, Function Attributes
operands: {}
result: []
attributes:
  promise:
    type: word
    values: [
      call, noreturn, nounwind, willreturn, mustprogress, nofree, nosync, nocallback, norecurse,
      speculatable, returned, memory-none, memory-read, no-read-argmem, no-write-argmem,
      noalias, no-capture, no-capture-by-result, no-capture-for-writing, no-inspect, no-null-test,
      dead_on_return, dead_on_unwind,
      no-read-errnomem, no-read-inaccessiblemem, no-read-other, no-read-target_mem0, no-read-target_mem1,
      no-write-errnomem, no-write-inaccessiblemem, no-write-other, no-write-target_mem0, no-write-target_mem1]
  conduct:
    type: word
    values: [
      return, unwind, hang, spin, free, synchronise, call-back, re-enter, recurse, return-other,
      raise-flag, use-mode, have-effect, be-partial, misbehave, mismatch-abi,
      alias, capture, capture-by-result, capture-for-writing, inspect, test-null, leave-contents, leave-on-unwinding,
      read-errnomem, read-inaccessiblemem, read-other, read-target_mem0, read-target_mem1, read-argmem,
      write-errnomem, write-inaccessiblemem, write-other, write-target_mem0, write-target_mem1, write-argmem]
  nested: {type: boolean, default: false}
let:
  reads: >-
    conduct in ["read-errnomem", "read-inaccessiblemem", "read-other", "read-target_mem0", "read-target_mem1",
      "read-argmem", "use-mode"]
  writes: >-
    conduct in ["write-errnomem", "write-inaccessiblemem", "write-other", "write-target_mem0", "write-target_mem1",
      "write-argmem", "free", "synchronise", "raise-flag", "have-effect"]
rules:
  - id: call.undefined
    says: A function may have undefined behaviour, unless it is speculatable.
    when: conduct == "misbehave"
    gives: ub
  - id: call.abi
    says: A function and its callers must agree on how values are passed.
    source: LangRef 22, Parameter Attributes
    when: conduct == "mismatch-abi"
    gives: ub
  - id: promise.own
    says: These promises do not bind the calls that the promiser makes. What a callee does through a pointer counts by that pointer.
    when: >-
      nested and (promise in ["noreturn", "mustprogress", "nocallback", "returned"] 
      or conduct in ["be-partial", "recurse", "read-argmem", "write-argmem"])
    gives: "[]"
  - id: noreturn.violated
    says: A noreturn call does not come back.
    when: promise == "noreturn" and conduct == "return"
    gives: ub
  - id: nounwind.violated
    says: A nounwind call raises no exception.
    when: promise == "nounwind" and conduct == "unwind"
    gives: ub
  - id: willreturn.violated
    says: A willreturn call comes back or unwinds.
    when: promise == "willreturn" and conduct in ["hang", "spin"]
    gives: ub
  - id: mustprogress.violated
    says: A mustprogress call hangs only if it has an effect.
    when: promise == "mustprogress" and conduct == "spin"
    gives: ub
  - id: nofree.violated
    says: A nofree call frees no memory.
    when: promise == "nofree" and conduct == "free"
    gives: ub
  - id: nosync.violated
    says: A nosync call does not communicate with other threads.
    when: promise == "nosync" and conduct == "synchronise"
    gives: ub
  - id: nocallback.violated
    says: A nocallback call does not enter the module again.
    when: promise == "nocallback" and conduct in ["call-back", "re-enter"]
    gives: ub
  - id: norecurse.violated
    says: A norecurse function is in no cycle of calls.
    when: promise == "norecurse" and conduct in ["re-enter", "recurse"]
    gives: ub
  - id: speculatable.violated
    says: A speculatable function only computes its result, and is defined on every input.
    when: promise == "speculatable" and (writes or conduct in ["be-partial", "hang", "spin", "unwind"])
    gives: ub
  - id: returned.other
    says: A call returns the argument that is marked returned.
    source: LangRef 22, Parameter Attributes
    when: promise == "returned" and conduct == "return-other"
    gives: ub
  - id: noalias.violated
    says: Bytes that are written while the call runs are reached either only through a noalias parameter, or never.
    source: LangRef 22, Parameter Attributes
    when: promise == "noalias" and conduct == "alias"
    gives: ub
  - id: captures.violated
    says: A call takes no more from a pointer than its captures attribute lists.
    source: LangRef 22, Pointer Capture
    when: >-
      conduct in ["capture", "capture-by-result", "capture-for-writing", "inspect"] and promise == "no-" + conduct
      or conduct == "test-null" and promise == "no-null-test"
    gives: ub
  - id: dead.violated
    says: What is written through a dead_on_return or dead_on_unwind parameter is lost when the call ends that way.
    source: LangRef 22, Parameter Attributes
    when: >-
      promise == "dead_on_return" and conduct in ["leave-contents", "leave-on-unwinding"]
      or promise == "dead_on_unwind" and conduct == "leave-on-unwinding"
    gives: ub
  - id: memory.violated
    says: >-
      A call accesses only the memory that its attribute lists. To free or to synchronise is to write,
      and the floating-point environment is inaccessible memory.
    when: >-
      promise == "no-" + conduct
      or promise == "no-write-inaccessiblemem" and conduct in ["raise-flag", "have-effect"]
      or promise == "no-read-inaccessiblemem" and conduct == "use-mode"
      or promise == "memory-read" and writes
      or promise == "memory-none" and (reads or writes)
    gives: ub
  - {id: promise.kept, says: "Any other conduct keeps the promise.", gives: "[]"}
examples:
  - {args: [], attributes: {promise: call, conduct: misbehave}, gives: [ub]}
  - {args: [], attributes: {promise: call, conduct: mismatch-abi}, gives: [ub]}
  - {args: [], attributes: {promise: noreturn, conduct: return}, gives: [ub]}
  - {args: [], attributes: {promise: noreturn, conduct: return, nested: true}, forbids: [ub]}
  - {args: [], attributes: {promise: nounwind, conduct: unwind, nested: true}, gives: [ub]}
  - {args: [], attributes: {promise: willreturn, conduct: hang}, gives: [ub]}
  - {args: [], attributes: {promise: willreturn, conduct: unwind}, forbids: [ub]}
  - {args: [], attributes: {promise: mustprogress, conduct: spin}, gives: [ub]}
  - {args: [], attributes: {promise: nofree, conduct: free}, gives: [ub]}
  - {args: [], attributes: {promise: nosync, conduct: synchronise}, gives: [ub]}
  - {args: [], attributes: {promise: nocallback, conduct: call-back}, gives: [ub]}
  - {args: [], attributes: {promise: norecurse, conduct: recurse}, gives: [ub]}
  - {args: [], attributes: {promise: speculatable, conduct: be-partial}, gives: [ub]}
  - {args: [], attributes: {promise: returned, conduct: return-other}, gives: [ub]}
  - {args: [], attributes: {promise: noalias, conduct: alias}, gives: [ub]}
  - {args: [], attributes: {promise: no-capture, conduct: capture}, gives: [ub]}
  - {args: [], attributes: {promise: dead_on_return, conduct: leave-contents}, gives: [ub]}
  - {args: [], attributes: {promise: no-write-other, conduct: write-other}, gives: [ub]}
  - {args: [], attributes: {promise: memory-read, conduct: read-other}, forbids: [ub]}
---
op: check.pure_result
summary: What an external call gives if it writes nothing.
description: >-
  Both values are unknown functions of the arguments and of the memory that the call reads. The second
  is also a function of a choice that the call makes.
source: LangRef 22, Function Attributes
operands: {fixed_value: T, chosen_value: T, is_undef: i1}
result: T
rules:
  - id: pure-call.fixed
    says: The same inputs give the same result.
    policy: {pure-call: fixed}
    gives: fixed_value
  - id: pure-call.varies
    says: The call may choose its result, or give undef.
    policy: {pure-call: varies}
    gives: poison if is_poison(is_undef) else undef(T) if is_undef else chosen_value
examples:
  - {type: i8, args: [1, 2, true], gives: [1]}
  - {type: i8, args: [1, 2, false], policy: {pure-call: varies}, gives: [2]}
  - {type: i8, args: [1, 2, true], policy: {pure-call: varies}, gives: [undef]}
---
op: check.argument
summary: What a call's flags make of an argument on its way to the callee.
source: LangRef 22, Fast-Math Flags
operands: {a: T}
result: T
traits: [elementwise, carrier]
flags: [nsz]
rules:
  - {id: call.argument, says: "The argument passes on.", gives: a}
examples:
  - {type: float, args: [-0.0], flags: [nsz], gives: [0.0, -0.0]}
  - {type: float, args: [-0.0], gives: [-0.0]}
