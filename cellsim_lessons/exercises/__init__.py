"""The checker, its feedback, and one catalogue file per lesson."""
