"""The memory usage of this process, measured without releasing the GIL.

Each release lets the monitored thread run one more operation, which can double its memory.
On Linux psutil releases the GIL several times to read /proc, so libc reads the file instead.
"""

import ctypes
import mmap
import os
import sys

lazy import psutil

if sys.platform == "linux":
    LIBC = ctypes.PyDLL(None)  # unlike CDLL, holds the GIL during calls


def measure_memory() -> int:
    """Return the resident set size in bytes."""
    if sys.platform == "linux":
        buffer = ctypes.create_string_buffer(128)
        descriptor = LIBC.open(b"/proc/self/statm", os.O_RDONLY)
        byte_count = LIBC.read(descriptor, buffer, len(buffer))
        LIBC.close(descriptor)
        if byte_count > 0:
            return int(buffer.value.split()[1]) * mmap.PAGESIZE
    return psutil.Process().memory_info().rss
