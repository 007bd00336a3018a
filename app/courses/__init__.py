"""Courses and their people: roles, sections, join codes, invitations and copies."""
