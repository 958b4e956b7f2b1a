"""The one window, its menus, and what it lends its screens."""
