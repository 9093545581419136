trait: memory
summary: The op reaches memory, or asks about a block.
---
trait: lasting
summary: On a parameter of the function that is checked, no callee frees what it points to.
---
define: is_ill_defined
summary: Whether a value is poison, or is not the same at every use.
parameters: [x]
is: is_poison(x) or varies(x)
---
define: is_dead_local
summary: Whether a pointer is to a stack object outside its lifetime.
parameters: [p]
is: block_is(p, "stack") and not is_live(p)
---
define: cannot_read
summary: Whether it is undefined behaviour to read so many bytes through a pointer that is promised to be so aligned.
source: LangRef 22, Pointer Aliasing Rules
parameters: [p, size, align]
is: >-
  not holds(p, size) or not is_aligned(p, align) or not is_live(p) and not block_is(p, "stack")
  or clashes(p, size, False) or may_not_read(p)
---
define: may_not_read
summary: Whether a pointer is based on a parameter that is readnone.
source: LangRef 22, Parameter Attributes
parameters: [p]
is: breaks_promise(p, ["read-argmem", "write-argmem"])
---
define: cannot_write
summary: The same for a write.
source: LangRef 22, Pointer Aliasing Rules
parameters: [p, size, align]
is: >-
  not holds(p, size) or not is_aligned(p, align) or not is_live(p) or block_is(p, "read-only")
  or may_not_write(p) or clashes(p, size, True)
---
define: loaded
summary: The lanes of some types at some offsets, or poison from a stack object that is dead.
source: LangRef 22, Object Lifetime
parameters: [p, types, offsets]
is: "[poison if is_dead_local(p) else lane for lane in read(p, types, offsets)]"
---
define: loaded_bytes
summary: So many bytes, each with its own poison and with the block of the pointer that it is part of.
parameters: [p, size]
is: "[poison if is_dead_local(p) else byte for byte in read_bytes(p, size)]"
---
define: may_be_mapped
summary: Whether a pointer has no block, in an address space where memory may lie at its address all the same.
source: LangRef 22, Pointer Aliasing Rules
parameters: [p, P]
is: address_space(P) != 0 and block_is(p, "none")
---
define: reaches_mapped
summary: The same for an operand, which must be neither poison nor undef.
parameters: [pointer, P]
is: address_space(P) != 0 and not is_ill_defined(pointer) and may_be_mapped(settled(pointer), P)
