"""What differs from one host to the next."""
