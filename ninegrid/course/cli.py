"""`ninegrid DIR`: copy the lessons into a directory and open JupyterLab there, or build the static site."""

import io
import sys
from argparse import ArgumentParser, HelpFormatter
from typing import Any, override

from ninegrid.course.working_copy import copy_notebooks, detect_languages
from ninegrid.utils.i18n import _, set_language
from ninegrid.utils.validation import validate_path
lazy from ninegrid.course.launcher import launch_jupyterlab
lazy from ninegrid.course.static_site import build_site


class TranslatedHelpFormatter(HelpFormatter):
    @override
    def add_usage(self, usage: str | None, actions: Any, groups: Any, prefix: str | None = None) -> None:
        super().add_usage(usage, actions, groups, _("usage: "))


def parse_language(argv: list[str] | None) -> str:
    """Parse --lang alone, because it selects the language of the main parser's messages."""
    parser = ArgumentParser("ninegrid", add_help=False)
    parser.add_argument("--lang", nargs="?")
    return "zh" if parser.parse_known_args(argv)[0].lang == "zh" else "en"


def create_parser() -> ArgumentParser:
    parser = ArgumentParser(
        "ninegrid",
        usage="%(prog)s DIR [--lang {en,zh}] [--copy-only] [--grading] [--html]",
        description=_("Copy the lessons into a directory and open JupyterLab there."),
        epilog=_("Other options, such as --no-browser, are passed to JupyterLab."),
        formatter_class=TranslatedHelpFormatter,
        add_help=False,
    )
    add_option = parser.add_argument_group(_("options")).add_argument
    add_option("directory", metavar="DIR", nargs="?", help=_("output directory; your files in it are kept"))
    add_option(
        "--lang", choices=["en", "zh"], help=_("language (default: that of the lessons in DIR, or en)")
    )
    add_option("--copy-only", action="store_true", help=_("do not open JupyterLab"))
    add_option("--grading", action="store_true", help=_("also copy the assignment's solutions, for nbgrader"))
    add_option("--html", action="store_true", help=_("build a static site instead, at DIR/index.html"))
    add_option("-h", "--help", action="help", help=_("show this help"))
    return parser


def main(argv: list[str] | None = None) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # The console's encoding may lack Chinese.
    set_language(parse_language(argv))
    parser = create_parser()
    options, lab_arguments = parser.parse_known_args(argv)
    should_launch = not (options.copy_only or options.html)
    if not options.directory:
        parser.error(_("DIR is required, for example: ninegrid my-lessons"))
    if lab_arguments and not (should_launch and lab_arguments[0].startswith("-")):
        parser.error(_("Unrecognized argument {value}. Quote DIR if it has spaces.", value=lab_arguments[0]))
    if options.html and options.grading:
        parser.error(_("--grading cannot be used with --html: the site omits the assignment's solutions."))

    try:
        directory = validate_path(options.directory).absolute()
        language = options.lang or ("zh" if detect_languages(directory) == {"zh"} else "en")
        set_language(language)
        if directory.is_file():
            raise ValueError(_("DIR must be a directory, but {path} is a file.", path=directory))
        if options.html:
            build_site(directory, language)
        else:
            copy_notebooks(directory, language, options.grading)
    except (ValueError, OSError) as error:
        sys.exit(str(error))
    if should_launch:
        launch_jupyterlab(directory, language, lab_arguments)
