"""What every route shares: bodies, parameters, paging, problems and the spec."""
