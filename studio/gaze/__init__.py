"""The graph of a GAZE."""
