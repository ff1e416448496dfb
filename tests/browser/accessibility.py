"""Checks a page with axe-core."""

from axe_playwright_python.sync_playwright import Axe


def assert_accessible(page):
    """Fails on any serious or critical finding, in the theme that the page now has."""
    violations = Axe().run(page).response["violations"]
    findings = [
        f"{violation['id']}: {node['html'][:200]} {node['failureSummary']}"
        for violation in violations
        if violation["impact"] in ("serious", "critical")
        for node in violation["nodes"][:3]
    ]
    assert not findings, "\n".join(findings)
