"""Where features plug into the window. Each is a controller that takes the window as its parent."""

from .playback import Playback
from .rhymes import Rhymes
from .window import MainWindow


def plug_in(window: MainWindow) -> None:
    """Add a line here for each controller. Keep heavy imports inside the functions that build panels.

    A controller may use `window.document`, `.editor`, `.settings` and `.change_settings`, `.top_bar.add`,
    `.add_side_tab`, `.set_lane`, `.commands.add`, `.notify` and `.reporting`, and the `.closing` signal.
    """
    Playback(window)
    Rhymes(window)
