"""The web application, its database, its queue and its command line."""
