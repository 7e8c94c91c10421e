"""Turn annotated chess games into video."""
