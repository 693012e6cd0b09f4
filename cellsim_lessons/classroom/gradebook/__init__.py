"""From a folder of copies to the tables, the report and the pupils' pages.

The `Book` records each decision once: whose a copy is and which one counts (`intake`, `ledger`),
and what the teacher typed (`edits`). Only totals are derived from it (`results`), and `publish`
writes them out.
"""
