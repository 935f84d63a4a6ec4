"""Translation, argument validation, file reading and writing, and HTML cards."""
