def area(w, h):
    return h * w


def perimeter(w, h):
    return 2 * (w + h)
