"""Pictures of a whole state space, coloured by the progress of a search."""
