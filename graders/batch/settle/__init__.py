"""From results, decisions and policy to marks."""
