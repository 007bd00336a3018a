from reference.lloyd import lloyd
