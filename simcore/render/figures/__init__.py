"""Figures for print, as SVG and PNG. Matplotlib draws them, and is imported only when one is saved."""
