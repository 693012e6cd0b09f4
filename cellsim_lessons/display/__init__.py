"""Draws grids and curves. It knows arrays and colours, and no model."""
