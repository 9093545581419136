op: llvm.alloca
summary: Makes a block on the stack, which holds undef and ends when the function returns.
description: If `scoped`, a lifetime marker names it, and it is dead until that is reached.
source: LangRef 22, 'alloca' Instruction
operands: {count: I}
result: P
traits: [memory]
attributes:
  size: {type: integer, default: 0}
  align: {type: integer, default: 1}
  scoped: {type: boolean, default: false}
let: {units: "resize(settled(count), stored_width(P))"}
rules:
  - {id: alloca.ill-defined, says: "A count that is poison or undef is undefined behaviour.", when: is_ill_defined(count), gives: ub}
  - id: alloca.too-large
    says: So is a block that would take half of all addresses.
    when: size > 0 and not unsigned_less(units, ((1 << stored_width(P) - 1) - 1) // max(size, 1))
    gives: ub
  - {id: alloca.block, says: "The result points to a new block.", gives: 'allocate(P, units * size, align, "stack", not scoped)'}
examples:
  - {types: {P: ptr, I: i32}, args: [1], attributes: {size: 4}, forbids: [ub, poison, null]}
  - {types: {P: ptr, I: i32}, args: [poison], attributes: {size: 4}, gives: [ub]}
  - {types: {P: ptr, I: i64}, args: [-1], attributes: {size: 4}, gives: [ub]}
---
op: llvm.addressof
summary: A pointer to a global.
source: LangRef 22, Global Variables
operands: {}
result: P
traits: [memory]
attributes:
  symbol: {type: word}
rules:
  - {id: addressof.global, says: "The result points to the start of its block.", gives: "global_address(P, symbol)"}
examples:
  - {types: {P: ptr}, args: [], attributes: {symbol: g}, forbids: [ub, poison]}
---
family: lifetime-markers
op: llvm.lifetime.$name
source: LangRef 22, 'llvm.lifetime.$name' Intrinsic
operands: {pointer: P}
result: []
traits: [memory]
rules:
  - {id: lifetime.$name.poison, says: "On poison it does nothing.", when: is_poison(pointer), gives: "[]"}
  - id: lifetime.$name.other
    says: On anything but a stack object it is not modelled.
    when: not block_is(pointer, "stack")
    gives: unmodelled
  - {id: lifetime.$name.marks, says: "The object $does.", gives: "set_live(pointer, $live)"}
examples:
  - {types: {P: ptr}, args: ["float[1]"], gives: [unmodelled]}
  - {types: {P: ptr}, args: [poison], forbids: [ub]}
members:
  start: {summary: Starts the lifetime of a stack object., $does: is alive and holds undef, $live: "True"}
  end: {summary: Ends the lifetime of a stack object., $does: is dead, $live: "False"}
---
op: llvm.experimental.noalias.scope.decl
summary: Begins alias scopes anew, so that they say nothing of the accesses made before.
source: LangRef 22, 'llvm.experimental.noalias.scope.decl' Intrinsic
operands: {}
result: []
traits: [memory]
rules:
  - {id: scope.decl.begins, says: "Later accesses are in a new instance of each scope.", gives: declare_scopes()}
examples:
  - {args: [], forbids: [ub]}
---
define: allocation_fails
summary: Whether memory is short, which it is for both sides or for neither, and this allocation suffers from it.
description: >-
  Were failure only a choice, any source that does not test for null could reach undefined behaviour,
  and so would allow anything.
parameters: [is_huge]
is: (is_huge or setting("memory", ["plentiful", "short"]) == "short") and choose(i1)
---
define: at_most_half
summary: A size, but less than half of all addresses. Only an allocation that is optimised away can seem to get more.
parameters: [size]
is: ~signed_minimum(type_of(size)) if signed_less(size, 0) else size
---
op: c.malloc
summary: Makes a block on the heap, or fails.
source: C23, 7.24.3.6
c_names: [malloc]
operands: {size: I}
result: P
traits: [memory, progress]
rules:
  - {id: malloc.ill-defined, says: "A size that is poison or undef is undefined behaviour.", when: is_ill_defined(size), gives: ub}
  - id: malloc.fails
    says: It may give null if memory is short, or for a size of half of all addresses or more.
    when: allocation_fails(signed_less(settled(size), 0))
    gives: 0
  - id: malloc.block
    says: Otherwise it points to a new block that holds undef, and is aligned for any scalar.
    gives: allocate(P, at_most_half(resize(settled(size), stored_width(P))), stored_width(P) // 4, "heap", True)
examples:
  - {types: {P: ptr, I: i64}, args: [8], allows: [null], forbids: [ub]}
  - {types: {P: ptr, I: i64}, args: [poison], gives: [ub]}
---
op: c.calloc
summary: Makes a block of zeros on the heap, or fails.
source: C23, 7.24.3.2
c_names: [calloc]
operands: {count: I, size: I}
result: P
traits: [memory, progress]
let:
  product: zero_extend(settled(count), 2 * width(size)) * zero_extend(settled(size), 2 * width(size))
rules:
  - id: calloc.ill-defined
    says: An operand that is poison or undef is undefined behaviour.
    when: is_ill_defined(count) or is_ill_defined(size)
    gives: ub
  - id: calloc.fails
    says: It may give null if memory is short, and does for a product of half of all addresses or more.
    when: not unsigned_less(product, 1 << width(size) - 1) or allocation_fails(False)
    gives: 0
  - id: calloc.block
    says: Otherwise it points to a new block of zeros.
    gives:
      let:
        bytes: settled(count) * settled(size)
        p: allocate(P, byte_count(bytes, P), stored_width(P) // 4, "heap", True)
      is: "[*fill(p, constant(i8, 0), bytes, P), p]"
examples:
  - {types: {P: ptr, I: i64}, args: [2, 4], allows: [null], forbids: [ub]}
  - {types: {P: ptr, I: i64}, args: [poison, 4], gives: [ub]}
  - {types: {P: ptr, I: i64}, args: [-1, 4], gives: [null]}
---
op: c.free
summary: Ends a block on the heap.
source: C23, 7.24.3.3
c_names: [free]
operands: {pointer: P}
result: []
traits: [memory, progress]
let: {p: settled(pointer)}
rules:
  - {id: free.ill-defined, says: "A pointer that is poison or undef is undefined behaviour.", when: is_ill_defined(pointer), gives: ub}
  - {id: free.null, says: "On null it does nothing.", when: "is_null(p, P)", gives: "[]"}
  - id: free.invalid
    says: The pointer must be to the start of a live block on the heap, which no running function has promised to keep.
    when: >-
      not block_is(p, "heap") or offset_in_block(p) != 0 or not is_live(p) or may_not_write(p)
      or breaks_promise(p, "free") or is_promised_against(p, "free") or clashes_with_block(p)
    gives: ub
  - {id: free.ends, says: "The block is then dead.", gives: "set_live(p, False)"}
examples:
  - {types: {P: ptr}, args: ["heap float[1]"], forbids: [ub]}
  - {types: {P: ptr}, args: ["float[1]"], gives: [ub]}
  - {types: {P: ptr}, args: ["heap float[1, 2] + 4"], gives: [ub]}
  - {types: {P: ptr}, args: ["freed heap float[1]"], gives: [ub]}
  - {types: {P: ptr}, args: [undef], gives: [ub]}
  - {types: {P: ptr}, args: [null], forbids: [ub]}
