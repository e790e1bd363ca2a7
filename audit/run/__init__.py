"""One audit from start to end, shared by the pytest plugin, the command line and the Python API."""
