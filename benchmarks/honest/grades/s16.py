nums = []
while True:
    a = input()
    if not a:
        break
    nums += [int(a)]
avg = sum(nums)/len(nums)
letters = "FFFFFFDCBAA"
print("Count:", len(nums))
print("Mean: %.2f" % avg)
print("Grade:", letters[int(avg // 10)])
