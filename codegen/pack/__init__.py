"""Builds without Meson: packs of users' ops, their cache and tests, and self-contained trees."""
