"""Draws the HTML pages: report.html for the instructor, and a page for each student."""
