"""Pictures and animations. Nothing here needs a widget."""
