"""Schelling's segregation model: one city, and sweeps over many."""

from .city import MAX_CITY_SIDE, City, Ending, head_counts, unhappy_mask

__all__ = ["MAX_CITY_SIDE", "City", "Ending", "head_counts", "unhappy_mask"]
