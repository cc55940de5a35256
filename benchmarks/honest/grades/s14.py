Total = 0
Amount = 0
Score = input("What is the first score? ")
while Score != "":
    Score = int(Score)
    Total = Total + Score
    Amount = Amount + 1
    Score = input("What is the next score? ")
Mean = Total // Amount
print("There were", Amount, "scores")
print("The mean was", Mean)
if Mean >= 90 and Mean <= 100:
    print("Thats an A!")
elif Mean >= 80 and Mean <= 89:
    print("Thats a B")
elif Mean >= 70 and Mean <= 79:
    print("Thats a C")
elif Mean >= 60 and Mean <= 69:
    print("Thats a D")
else:
    print("Thats an F :(")
