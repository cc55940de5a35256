width = input("Width: ")
height = input("Height: ")
area = width * height
print("Area:", area)
