"""The menu and its pages."""
