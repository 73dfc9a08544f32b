"""One file that holds all that a lesson needs, its speech included."""
