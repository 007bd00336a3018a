"""The numbers, tables and plots of the lessons and questions, as plain data.

Each module named after a lesson has a `values()` that gives them by name.
"""
