"""The main program as a subject: its runs, how they are made, and which of them count."""
