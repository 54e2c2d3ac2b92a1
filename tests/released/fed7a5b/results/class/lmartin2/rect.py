def area(w, h):
    return w + h


def perimeter(w, h):
    return w + h
