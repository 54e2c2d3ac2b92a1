"""`grade new` on an exercise that exists: what its teacher has changed since is kept."""
