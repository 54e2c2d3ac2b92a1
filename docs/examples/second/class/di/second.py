def second_largest(numbers):
    return numbers[1]
