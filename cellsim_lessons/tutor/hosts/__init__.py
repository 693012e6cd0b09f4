"""All that leans on the insides of a host: IPython, Basthon, or Python in a browser."""
