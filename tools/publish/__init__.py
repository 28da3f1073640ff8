"""Build the book and the slides, as pages that work from disk and without a network."""
