"""Pictures of a run. Each is a function of its trace and a step."""
