"""The result as JUnit XML: one test case for each file."""

from typing import TextIO
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from patamat.cli.presentation.plain_text import NOT_IN_XML
from patamat.cli.reports.diagnostics.outcome import Outcome
from patamat.cli.reports.diagnostics.text import rendered, shortened, shown_path


def write(outcome: Outcome, stream: TextIO) -> None:
    failed = sum(any(map(outcome.is_failure, verdict.diagnostics)) for verdict in outcome.verdicts)
    totals = {"name": "patamat check", "tests": str(len(outcome.verdicts)), "failures": str(failed), "errors": "0"}
    root = Element("testsuites", totals)
    suite = SubElement(root, "testsuite", totals)
    for verdict in outcome.verdicts:
        path = shortened(shown_path(verdict.file))
        case = SubElement(suite, "testcase", classname="patamat check", name=path, file=path)
        if failures := [found for found in verdict.diagnostics if outcome.is_failure(found)]:
            failure = SubElement(case, "failure", type=failures[0].code, message=shortened(failures[0].message))
            failure.text = "\n\n".join(map(rendered, failures))
        lines = [rendered(found) for found in verdict.diagnostics if not outcome.is_failure(found)]
        lines += [f"proved: {text}" for text in verdict.proved] + [f"sampled: {text}" for text in verdict.sampled]
        if lines:
            SubElement(case, "system-out").text = "\n".join(lines)
    indent(root)
    # As plain ASCII with character references, it is right whatever the encoding of the stream.
    text = tostring(root, "unicode").translate(NOT_IN_XML).encode("ascii", "xmlcharrefreplace").decode()
    print(f'<?xml version="1.0" encoding="UTF-8"?>\n{text}', file=stream)
