"""The problem types. Each implements `base.SearchProblem`, the only interface that the tools use."""
