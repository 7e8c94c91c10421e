"""The parts of the window. Each shows the workspace when told to `refresh`."""
