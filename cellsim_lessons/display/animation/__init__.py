"""Animations: states are recorded, encoded as one APNG, and shown as a film."""
