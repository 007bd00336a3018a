"""Mock interviews: planning one, keeping its clock, and reporting on it."""
