"""The parts of a day that every society has."""
