def depth(text):
    pass  # Your code goes here.
