"""`grade review`: a local web app over a results folder."""
