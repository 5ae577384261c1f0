# Rabbit Chase, after Ted C. Park's game in The Best of Creative Computing,
# volume 1 (1976). rabbit-16k.bas is the full edition, and easier to read.
#
# Give a heading from 0 to 359: 0 is along +X and 90 along +Y. Come within
# 20 units of the rabbit at any moment of a hop to catch it.
#
# A,B  you, plus .5 so that INT rounds   V  its speed   D  its heading
# X,Y  the rabbit, as seen from you      W  yours       T  yours
# C    the closest approach, squared     K  radians in a degree
#
# To fit in 1K, numbers are written VAL "20", which is three bytes shorter
# than 20, or made of PI: NOT PI is 0, SGN PI is 1, PI*PI is line 10 and
# EXP PI is line 23.
#
# ram: 1k

1 RAND
2 LET A=VAL ".5"
3 LET B=A
4 LET X=INT VAL "{RND}*400+100"*SGN (RND-A)
5 LET Y=INT VAL "{RND}*400+100"*SGN (RND-A)
6 LET V=VAL "{INT}({RND}*10+A)*10+50"
7 LET W=INT (RND/A+A)*V+V
8 LET K=PI/VAL "180"
9 LET C=X*X+Y*Y

10 LET D=INT VAL "{RND}*359"*K
23 PRINT "DISTANCE ";INT VAL "{SQR}(X*X+Y*Y)+.5";" CLOSEST ";INT VAL "{SQR}C+.5","RABBIT ";INT (A+X);",";INT (B+Y);" SPEED ";V,"HEADING ";D/K
24 PRINT "YOU ";INT A;",";INT B;" SPEED ";W,"HEADING?"
25 SLOW
26 INPUT T
27 FAST
28 CLS
29 IF INT VAL "T/360" THEN GOTO EXP PI

# Both hop. C,D become the rabbit's hop as seen from you.
30 LET T=T*K
31 LET A=A+W*COS T
32 LET B=B+W*SIN T
33 LET C=V*COS D-W*COS T
34 LET D=V*SIN D-W*SIN T
35 LET X=X+C
36 LET Y=Y+D

# T becomes the share of the hop that was left when you were closest, held to
# between 0 and 1. K*K saves dividing by zero when you hop side by side.
40 LET T=(X*C+Y*D)/(C*C+D*D+K*K)
41 LET T=T AND T>NOT PI OR T>SGN PI
42 LET C=(X-T*C)*(X-T*C)+(Y-T*D)*(Y-T*D)
43 IF C>VAL "400" THEN GOTO PI*PI
44 PRINT "GOT YA"
