import zipfile

from playwright.sync_api import expect


def upload(page, name, field, path):
    page.goto("/uploads/new/")
    page.get_by_label("Collection", exact=True).fill(name)
    page.get_by_label(field).set_input_files(path)
    page.get_by_role("button", name="Upload and import").click()


def test_upload_launch_and_read_the_leaderboard(page, tmp_path):
    page.goto("/")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download a small model-written collection").click()
    download.value.save_as(tmp_path / "sample.zip")
    upload(page, "news", "Archives or loose files", tmp_path / "sample.zip")
    expect(page.get_by_text("Skipped or doubtful")).to_be_visible()

    page.get_by_role("link", name="New run").click()
    page.get_by_label("Label").fill("first try")
    page.locator("[name=set-d]").fill("2")
    page.get_by_role("button", name="Launch").click()
    page.get_by_role("link", name="See it on the leaderboard").click(timeout=120_000)

    for name in ("first try", "position", "random", "human", "oracle"):
        expect(page.locator("table.board tbody th", has_text=name).first).to_be_visible()
    expect(page.locator("#job-watch")).to_have_count(0)
    expect(page.locator("#curves .legendtext", has_text="first try")).to_be_visible()
    precision = page.evaluate("curves.data.find(trace => trace.name === 'first try' && trace.mode === 'lines').y")
    assert precision[0] > precision[-1] >= 0
    assert page.locator(".modebar-btn").count() > 0
    assert page.locator(".modebar-btn[data-title*='loud'], .modebar-btn[data-title*='Share']").count() == 0


def test_a_folder_keeps_its_paths_and_its_picks_are_marked(page, sample_zip, tmp_path):
    zipfile.ZipFile(sample_zip).extractall(tmp_path / "duc")
    upload(page, "from a folder", "Or a folder", tmp_path / "duc")
    page.get_by_role("link", name="Topics").click()
    page.locator("tbody a").first.click()
    first_pick = page.locator(".picks a").first
    first_pick.click()
    expect(page.locator(".sentence.picked:target")).to_contain_text(first_pick.inner_text())


def test_a_failed_import_says_why_and_makes_no_collection(page, sample_zip, tmp_path):
    (tmp_path / "cut.zip").write_bytes(sample_zip.read_bytes()[:5000])
    upload(page, "broken", "Archives or loose files", tmp_path / "cut.zip")
    expect(page.get_by_role("alert")).to_contain_text("cut.zip")
    assert page.request.get("/collections/broken/").status == 404
