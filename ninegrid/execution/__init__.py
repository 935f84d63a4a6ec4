"""Running user code under a timeout and a memory limit."""
