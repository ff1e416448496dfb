from playwright.sync_api import expect


def test_sweep_read_the_heat_map_and_list_the_best_cell(page, lab, sample_zip):
    lab.run("load", sample_zip, "--name", "news")
    page.goto("/collections/news/experiments/")
    page.get_by_role("link", name="Parameter sweep").click()
    page.get_by_label("Vary").fill("b=0.2,0.8\nd=1..3")
    page.get_by_role("button", name="Launch").click()

    expect(page.locator(".chart .heatmap-label")).to_have_count(6)
    expect(page.get_by_role("row", name="Nested estimate")).to_contain_text("b=")
    best = page.get_by_role("row", name="Best cell").get_by_role("link").inner_text()
    page.get_by_role("button", name="Put on the leaderboard").click()
    page.get_by_role("link", name="See it on the leaderboard").click(timeout=120_000)
    expect(page.locator("table.board tbody tr", has_text="(tuned on test)")).to_contain_text(best)
