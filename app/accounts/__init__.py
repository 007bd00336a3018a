"""Who the user is: guests, accounts, passwords and one-time links."""
