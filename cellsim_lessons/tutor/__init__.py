"""The pupil's side of any course: it checks answers, gives hints, and watches over the cells."""
