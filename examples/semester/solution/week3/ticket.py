ADULT = 12
CHILD = 5
GROUP = 40  # the most that any group pays

### BEGIN SOLUTION
adults = int(input("Adults: "))
children = int(input("Children: "))
price = adults * ADULT + children * CHILD
print("To pay:", min(GROUP, price))
### END SOLUTION
