"""Commands for the course's maintainers. Run each as ``python -m tools.NAME``."""
