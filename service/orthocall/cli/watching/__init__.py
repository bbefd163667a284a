"""`orthocall watch`: `folder` finds whole files, `ledger` keeps them, and `watcher` sends them."""
