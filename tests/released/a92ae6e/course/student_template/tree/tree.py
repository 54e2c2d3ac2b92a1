class Node:
    def __init__(self, value, left=None, right=None):
        self.value, self.left, self.right = value, left, right


def holds(tree, x):
    pass  # Your code goes here.
