meaning: inert-minnumf
summary: A reduction by minnumf selects a lane, and rewrite flags permit nothing on it.
kind: inert
ops: [vector.reduction]
attributes: {kind: minnumf}
---
meaning: inert-maxnumf
summary: A reduction by maxnumf selects a lane, and rewrite flags permit nothing on it.
kind: inert
ops: [vector.reduction]
attributes: {kind: maxnumf}
---
meaning: inert-minimumf
summary: A reduction by minimumf selects a lane, and rewrite flags permit nothing on it.
kind: inert
ops: [vector.reduction]
attributes: {kind: minimumf}
---
meaning: inert-maximumf
summary: A reduction by maximumf selects a lane, and rewrite flags permit nothing on it.
kind: inert
ops: [vector.reduction]
attributes: {kind: maximumf}
