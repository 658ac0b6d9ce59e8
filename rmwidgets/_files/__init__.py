"""Reading and writing files of any kind: text, CSV and workbooks, their limits, and safe saving."""
