"""The map: each document a point on a plane, near its like."""
