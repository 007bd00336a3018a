"""What runs in the fork server and its children. The host imports none of it."""
