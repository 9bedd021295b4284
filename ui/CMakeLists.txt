# Lowest layer first.
