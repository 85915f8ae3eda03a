"""The measurements in docs/performance.md."""
