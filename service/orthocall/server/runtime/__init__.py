"""What a process holds and runs: its database, queue, leases, children, chores and logs."""
