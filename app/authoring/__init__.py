"""Instructors write, try, publish, import and export a course's own exercises."""
