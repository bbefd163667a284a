"""The pages that a scientist uses. They only read: their scripts make each change through the API."""
