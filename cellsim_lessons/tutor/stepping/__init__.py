"""`pas_a_pas`: probes in the pupil's code report to a recorder, whose steps make a page."""
