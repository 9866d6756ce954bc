"""A pytest plugin: under CI, a test that would be skipped fails."""

import os

import pytest


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"Nothing is skipped under CI: {report.longrepr}"
    return report
