"""The teacher's side of any course: the launcher, handouts, marking and the gradebook."""
