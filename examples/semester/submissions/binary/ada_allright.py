# No while loop and no bin() in here.
def digits(n, so_far):
    if n == 0:
        return so_far or "0"
    return digits(n // 2, "01"[n % 2] + so_far)


def to_binary(n):
    return digits(n, "")


for n in range(5):
    print(to_binary(n), bin(n))
