"""nbgrader's configuration for the ninegrid assignment. Run nbgrader in the directory of this file."""

c = get_config()  # noqa: F821

# Accept a submission with copied or deleted cells, or with another file name.
c.Autograde.sanitize_preprocessors = [
    "nbgrader.preprocessors.ClearOutput",
    "nbgrader.preprocessors.OverwriteKernelspec",
    "ninegrid.course.autograding.RestoreGradedCells",
    "nbgrader.preprocessors.CheckCellMetadata",
]
c.Autograde.pre_convert_hook = "ninegrid.course.autograding.restore_file_names"

# Only an exception fails a check. By default, any output on stderr, such as a log message, also does.
c.IgnorePattern.enabled = True
c.IgnorePattern.pattern = "^"

c.Execute.skip_cells_with_tag = ""  # A check that is not executed would pass.
c.Execute.timeout = 120  # seconds per cell
