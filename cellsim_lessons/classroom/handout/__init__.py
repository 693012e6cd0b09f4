"""What a teacher hands out: notebooks, homework and paper."""
