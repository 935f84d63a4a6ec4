"""Run the examples of the documentation and the docstrings."""

import doctest
import re


class ProgressBarChecker(doctest.OutputChecker):
    """Ignores the progress bar that an example prints on a slow machine."""

    def check_output(self, expected, actual, flags):
        return super().check_output(expected, re.sub(r"(?m)^.*\r", "", actual), flags)


def create_doctest_runner():
    flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
    return doctest.DocTestRunner(ProgressBarChecker(), verbose=False, optionflags=flags)
