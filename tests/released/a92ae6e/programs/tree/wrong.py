class Node:
    def __init__(self, value, left=None, right=None):
        self.value, self.left, self.right = value, left, right


def holds(tree, x):
    if tree is None:
        return False
    return tree.value == x or holds(tree.left, x) or (tree.right is not None and tree.right.value == x)
