"""Times what users wait for, through the interfaces that they call. See docs/performance.md."""
