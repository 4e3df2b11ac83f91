"""Draws the boards from their plans and Natural Earth outlines. See docs/maps.md."""
