"""Writing worksheets and their answer key."""
