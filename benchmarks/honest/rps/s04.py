from random import randint
p=0
c=0
r=1
while r<=5:
    print("round",r)
    a=int(input("1=rock 2=paper 3=scissors "))
    b=randint(1,3)
    print("computer:",b)
    if a==b:
        print("draw")
    if a==1 and b==2:
        c=c+1
    if a==1 and b==3:
        p=p+1
    if a==2 and b==1:
        p=p+1
    if a==2 and b==3:
        c=c+1
    if a==3 and b==1:
        c=c+1
    if a==3 and b==2:
        p=p+1
    print(p,"-",c)
    r=r+1
if p>c:
    print("you win")
if c>p:
    print("you lose")
if p==c:
    print("nobody wins")
