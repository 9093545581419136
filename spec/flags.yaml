flag: nnan
kind: value
summary: A promise that no operand and no result is a NaN.
source: LangRef 22, Fast-Math Flags
---
flag: ninf
kind: value
summary: A promise that no operand and no result is infinite.
source: LangRef 22, Fast-Math Flags
---
flag: nsz
kind: value
summary: The sign of a zero does not matter to this instruction.
source: LangRef 22, Fast-Math Flags
---
flag: reassoc
kind: rewrite
summary: Permits rewrites that hold over the real numbers.
source: LangRef 22, Rewrite-based flags
---
flag: arcp
kind: rewrite
summary: Permits exchanging a division for a multiplication by the reciprocal, and back.
source: LangRef 22, Rewrite-based flags
---
flag: contract
kind: rewrite
summary: Permits fusing operations, so that fewer results are rounded.
source: LangRef 22, Rewrite-based flags
---
flag: afn
kind: rewrite
summary: Permits computing a library function another, approximate way.
source: LangRef 22, Rewrite-based flags
---
flag_group: fast-math
summary: The fast-math flags, all of which `fast` sets.
flags: [nnan, ninf, nsz, reassoc, arcp, contract, afn]
---
flag: inbounds
kind: integer
summary: A promise that a pointer stays within its block.
source: LangRef 22, 'getelementptr' Instruction
---
flag: nusw
kind: integer
summary: A promise that an offset does not wrap as a signed number, nor the address that it is added to.
source: LangRef 22, 'getelementptr' Instruction
---
flag: nuw
kind: integer
summary: A promise that the unsigned result does not wrap.
source: LangRef 22, 'add' Instruction
---
flag: nsw
kind: integer
summary: A promise that the signed result does not wrap.
source: LangRef 22, 'add' Instruction
---
flag: exact
kind: integer
summary: A promise that a division or a right shift discards nothing.
source: LangRef 22, 'udiv' Instruction
---
flag: disjoint
kind: integer
summary: A promise that no bit is set in both operands.
source: LangRef 22, 'or' Instruction
---
flag: nneg
kind: integer
summary: A promise that the operand is not negative.
source: LangRef 22, 'zext .. to' Instruction
---
flag: samesign
kind: integer
summary: A promise that the operands have the same sign.
source: LangRef 22, 'icmp' Instruction
