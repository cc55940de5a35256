myList = []
done = False
while done == False:
    userInput = input('Type a score or press enter to stop ')
    if userInput == '':
        done = True
    else:
        myList.append(int(userInput))
total = 0
for i in range(len(myList)):
    total = total + myList[i]
mean = total / len(myList)
print('Number of scores:', len(myList))
print('Mean:', mean)
if mean < 60:
    print('You got an F')
elif mean < 70:
    print('You got a D')
elif mean < 80:
    print('You got a C')
elif mean < 90:
    print('You got a B')
else:
    print('You got an A')
