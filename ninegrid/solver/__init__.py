"""Running a search: option validation, the runners, the recorder of a user's search, and `Run`."""
