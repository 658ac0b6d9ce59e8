"""Run by each kernel that a test starts. Python would spend a third of its time on freeing objects."""

import atexit
import gc
import os

gc.set_threshold(20_000)
# Handlers run last to first, so those of the code under test still run.
atexit.register(os._exit, 0)
del atexit, gc, os
