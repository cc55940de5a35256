x=input("score? ")
n=0
t=0
while x!="":
    t=t+int(x)
    n=n+1
    x=input("score? ")
m=t/n
print(n)
print(m)
if m>=90:
    print("A")
if m>=80 and m<90:
    print("B")
if m>=70 and m<80:
    print("C")
if m>=60 and m<70:
    print("D")
if m<60:
    print("F")
