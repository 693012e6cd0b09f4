"""`enregistrer_script`: a pupil's functions, from several notebooks, as one program."""
