"""Running a submission: the sandbox, the hosts, and the console that drives them."""
