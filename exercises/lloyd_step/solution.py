from reference.lloyd import lloyd_step
