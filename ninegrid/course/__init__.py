"""The `ninegrid` command, the static site, and the data sets and helpers that the lessons use."""
