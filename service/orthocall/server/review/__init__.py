"""What people change in a stored result, and the record of it."""
