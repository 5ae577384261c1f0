# The Logarithm Game, after Richard Weston's BBC BASIC game of 2003.
#
# Guess the number that has the logarithm shown. An error under 2 per cent
# scores 5, under 6 scores 4, under 11 scores 2, and under 21 scores 1.
#
# N rounds played   T total score   A the answer   E percentage error
#
# VAL "100" takes three bytes fewer than 100, which keeps it all in 1K.
#
# ram: 1k

10 REM AFTER RICHARD WESTON
20 RAND
# INT RND is 0. It uses up the first random number, which follows the clock too closely.
30 LET N=INT RND
40 LET T=N

100 CLS
110 PRINT "LOGARITHM ";
120 LET A=INT (RND*VAL "4000")
130 LET A$=STR$ (A+VAL "1E4")
140 GOSUB VAL "400"
150 PRINT "OF WHAT NUMBER? ";
160 LET A=VAL "10{**}(A/1E3)"
170 INPUT E
175 FAST
180 PRINT E
190 PRINT
200 PRINT "ANSWER  ";A
210 LET E=ABS INT VAL "100.5-E/A*100"
220 PRINT "ERROR   ";E;" PER CENT"
230 LET E=VAL "(E<2)+(E<6)*2+(E<11)+(E<21)"
240 PRINT "SCORE   ";E
250 LET T=T+E
260 LET N=N+SGN PI
270 PRINT "AVERAGE ";
280 LET A$=STR$ INT VAL "T*100/N+1000.5"
290 GOSUB VAL "400"
300 PRINT "NEWLINE FOR ANOTHER"
305 SLOW
310 INPUT A$
320 GOTO VAL "100"

# A$ is a 1, the units, and then the decimals with all their zeros.
400 PRINT A$(VAL "2");".";A$(INT PI TO )
410 PRINT
420 RETURN
