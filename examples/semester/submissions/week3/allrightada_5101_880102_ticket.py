a = int(input("How many adults? "))
c = int(input("How many children? "))
cost = 12 * a + 5 * c
if cost > 40:
    cost = 40
print(f"That will be ${cost}.")
