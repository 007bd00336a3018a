from reference.lloyd import inertia_trace
