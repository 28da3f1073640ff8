"""Measure the package against other libraries, at ten times the size, and inside the lessons."""
