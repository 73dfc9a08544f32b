"""What the director chooses from: what to show, how much room it needs, and where the camera then stands."""
