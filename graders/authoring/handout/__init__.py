"""What students receive. It is built from what is public, and compared with what is secret."""
