from reference.lloyd import inertia
