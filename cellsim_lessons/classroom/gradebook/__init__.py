"""From a folder of copies to the tables, the report and the pupils' pages.

`book` holds facts only. Every run derives the rest again: `pupils` says whose each copy is,
`results` which version counts and for how much, and `publish` writes it all through `folder`, whole
or not at all. A teacher's edit remembers a digest of the answer beneath it, so it follows the pupil
to a new version and shows when that answer has changed.
"""
