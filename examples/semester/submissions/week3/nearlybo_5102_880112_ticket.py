adults = int(input("Adults? "))
kids = int(input("Children? "))
print("Total:", adults * 12 + kids * 5)
