import gc
import sys

# As in a worker: some passes over terms recurse, and terms are many and live long.
sys.setrecursionlimit(100_000)
gc.set_threshold(200_000)
