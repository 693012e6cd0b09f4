"""What happens outside a notebook: the launcher, handouts and marking."""
