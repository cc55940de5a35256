def read_scores():
    result = []
    text = input("Next score: ")
    while len(text) > 0:
        result.append(float(text))
        text = input("Next score: ")
    return result

def letter(x):
    if x >= 90:
        return 'A'
    if x >= 80:
        return 'B'
    if x >= 70:
        return 'C'
    if x >= 60:
        return 'D'
    return 'F'

data = read_scores()
mean = sum(data) / len(data)
print('Count =', len(data))
print('Mean =', mean)
print('Grade =', letter(mean))
