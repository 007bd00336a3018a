from reference.standardize import standardize
