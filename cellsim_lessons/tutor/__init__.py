"""The pupil's words: they find an exercise in the catalogue, and hand it to the checker."""
