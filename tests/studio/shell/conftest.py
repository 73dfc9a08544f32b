import pytest


@pytest.fixture(autouse=True)
def starts_afresh(fresh_studio_folder):
    """Also for the tests that open no window."""


@pytest.fixture
def window(new_window):
    return new_window()


@pytest.fixture
def lesson(tmp_path):
    path = tmp_path / "lesson.cpsl"
    path.write_text("<COM>one</COM>\n", encoding="utf-8")
    return path
