"""Operation counts times prices: the estimate, and its explanation."""

from opcount.estimating.estimate import Estimate, Share
from opcount.estimating.pricing import price, price_uses

__all__ = ["Estimate", "Share", "price", "price_uses"]
