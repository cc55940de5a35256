from random import *
n=randint(1,100)
t=0
g=-1
while g!=n:
    g=int(input("guess "))
    t=t+1
    if g>n:
        print("lower")
    if g<n:
        print("higher")
    if g==n:
        print("yes")
print("tries",t)
