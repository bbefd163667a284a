"""Jobs that are judged together: their sample sheets, their held samples, and the mends to them."""
