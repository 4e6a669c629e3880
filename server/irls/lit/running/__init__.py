"""Running a test with LLVM's `lit`, in a process of its own, and placing what failed."""
