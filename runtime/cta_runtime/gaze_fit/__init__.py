"""From an eye tracker's traces to a gaze profile."""
