"""The HTML pages: report.html for the instructor, and one for each student."""
