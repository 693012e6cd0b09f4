"""All that knows this course."""
