"""The live labs: one shared player, and one folder for each model.

A `Model` makes frames and knows no widget. A `Panel` ties each control to one setting, and shows
the model's value again after every change. Named actions take a snapshot first, for « Annuler ».
A lock guards the models, as some versions of JupyterLab deliver messages on another thread.
"""
