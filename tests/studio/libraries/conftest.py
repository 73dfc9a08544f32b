import pytest

from support.shell import activate


@pytest.fixture
def studio(new_window):
    return new_window()


@pytest.fixture
def window(qtbot):
    from studio.libraries.window import LibraryWindow

    window = LibraryWindow()
    window.show()
    activate(qtbot, window)
    yield window
    window.shut_down()
    window.deleteLater()
    qtbot.wait(1)
