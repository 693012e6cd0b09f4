"""From a folder of copies to the tables, the report and the pupils' pages."""
