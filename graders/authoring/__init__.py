"""For those who write exercises: scaffolding, recording, proof, kits and bundles."""
