"""The parts of a suite that every probe shares: sets, templates, and which cases a check reads."""
