"""Pages beside those that learners see, a blueprint for each group."""
