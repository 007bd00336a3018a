"""The gradebook: scores for staff and learners, overrides, marking, regrades and exports."""
