"""The sheets of XLSX, ODS and XLS files, as rows of text."""
