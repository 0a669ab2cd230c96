import sys

from playwright.sync_api import expect

from embedviz.paths import APP_ROOT


def test_streamlit_gathers_nothing_from_another_folder_whatever_its_users_own_settings(visit, tmp_path):
    (settings := tmp_path / "user" / ".streamlit").mkdir(parents=True)
    (settings / "config.toml").write_text("[browser]\ngatherUsageStats = true\n")
    command = [sys.executable, "-m", "streamlit", "run", APP_ROOT / "app.py", "--server.headless=true", "--server.port"]
    page = visit("/train", command, HOME=str(settings.parent))
    expect(page.get_by_text("Text to learn from")).to_be_visible()
    assert [path.name for path in settings.iterdir()] == ["config.toml"]
