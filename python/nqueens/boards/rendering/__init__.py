"""Render boards as text or as SVG, for ``draw`` and for Jupyter.

marks.py works out what one board shows, and text.py and svg.py each write that in their own form. A
`Drawing` offers both forms of one board, and a `Gallery` sets several drawings in rows.
"""
