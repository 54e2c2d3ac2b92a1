"""Results, worded: for the terminal, the browser, scripts and platforms."""
