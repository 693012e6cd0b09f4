"""From a folder of copies to the tables, the report and the pupils' pages.

`book` holds facts only, and every run derives the rest again: `pupils` says whose each copy is,
`results` which version counts and for how much, and `publish` writes the files. Each edit by the
teacher keeps a digest of the answer that it is about, so that a changed answer can be flagged.
"""
