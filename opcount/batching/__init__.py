"""Deriving batch verifiers from a plain one, and finding the cheapest for each database."""

from opcount.batching.comparison import compare_batches, derive_batch
from opcount.batching.deriving import STRATEGIES, BatchOptions
from opcount.batching.results import BatchComparison, BatchPlan

__all__ = ["STRATEGIES", "BatchComparison", "BatchOptions", "BatchPlan", "compare_batches", "derive_batch"]
