"""The course's data, simulated problems with a known truth, and a reader for your own table."""

from prhelpers.datasets._course import breast_cancer, iris, mnist, wine, worked_example
from prhelpers.datasets._dataset import Dataset
from prhelpers.datasets._simulated import TwoGaussians, noisy_sine, noisy_sqrt, pure_noise
from prhelpers.datasets._table import Table, penguins_file, read_table

__all__ = [
    "Dataset",
    "Table",
    "TwoGaussians",
    "breast_cancer",
    "iris",
    "mnist",
    "noisy_sine",
    "noisy_sqrt",
    "penguins_file",
    "pure_noise",
    "read_table",
    "wine",
    "worked_example",
]
