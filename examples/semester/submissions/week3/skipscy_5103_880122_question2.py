grown_ups = int(input("Adults: "))
young = int(input("Children: "))
print("Price", min(40, 12 * grown_ups + 5 * young))
