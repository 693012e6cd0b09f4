"""The live labs: one shared player, and one folder for each model."""
