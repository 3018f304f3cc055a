"""The report, figures and exports. They draw what the tables hold, and compute nothing."""
