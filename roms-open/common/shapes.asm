; The shapes of the characters: eight rows each, top row first. The letters have
; a heavy left stroke and a light right one, and keep a blank border because
; programs enlarge them. The two ROMs number some characters differently, so
; each lays out its own font from these macros.

; Each row is named by its picture.
________ equ %00000000
______X_ equ %00000010
_____X__ equ %00000100
_____XX_ equ %00000110
____XX__ equ %00001100
____XXX_ equ %00001110
____XXXX equ %00001111
___X____ equ %00010000
___X__X_ equ %00010010
___XX___ equ %00011000
___XXX__ equ %00011100
___XXXX_ equ %00011110
__X__X__ equ %00100100
__X_XX__ equ %00101100
__XX____ equ %00110000
__XX__X_ equ %00110010
__XX_X__ equ %00110100
__XXX___ equ %00111000
__XXXX__ equ %00111100
__XXXXX_ equ %00111110
_X___XX_ equ %01000110
_X_X____ equ %01010000
_X_X_X__ equ %01010100
_X_X_X_X equ %01010101
_XX_____ equ %01100000
_XX___X_ equ %01100010
_XX__X__ equ %01100100
_XX__XX_ equ %01100110
_XX_X_X_ equ %01101010
_XX_XX__ equ %01101100
_XX_XXX_ equ %01101110
_XXX__X_ equ %01110010
_XXX_XX_ equ %01110110
_XXXX___ equ %01111000
_XXXX_X_ equ %01111010
_XXXXX__ equ %01111100
_XXXXXX_ equ %01111110
X_X_X_X_ equ %10101010
XXXX____ equ %11110000
XXXXXXXX equ %11111111

shape_space macro
        db ________
        db ________
        db ________
        db ________
        db ________
        db ________
        db ________
        db ________
        endm

shape_top_left macro
        db XXXX____
        db XXXX____
        db XXXX____
        db XXXX____
        db ________
        db ________
        db ________
        db ________
        endm

shape_top_right macro
        db ____XXXX
        db ____XXXX
        db ____XXXX
        db ____XXXX
        db ________
        db ________
        db ________
        db ________
        endm

shape_bottom_left macro
        db ________
        db ________
        db ________
        db ________
        db XXXX____
        db XXXX____
        db XXXX____
        db XXXX____
        endm

shape_left_half macro
        db XXXX____
        db XXXX____
        db XXXX____
        db XXXX____
        db XXXX____
        db XXXX____
        db XXXX____
        db XXXX____
        endm

shape_rising macro
        db ____XXXX
        db ____XXXX
        db ____XXXX
        db ____XXXX
        db XXXX____
        db XXXX____
        db XXXX____
        db XXXX____
        endm

shape_quote macro
        db ________
        db _XX_XX__
        db _XX_XX__
        db __X__X__
        db ________
        db ________
        db ________
        db ________
        endm

shape_greater macro
        db ________
        db ________
        db _XX_____
        db ___XX___
        db _____XX_
        db ___XX___
        db _XX_____
        db ________
        endm

shape_less macro
        db ________
        db ________
        db _____XX_
        db ___XX___
        db _XX_____
        db ___XX___
        db _____XX_
        db ________
        endm

shape_equals macro
        db ________
        db ________
        db ________
        db _XXXXXX_
        db ________
        db _XXXXXX_
        db ________
        db ________
        endm

shape_plus macro
        db ________
        db ________
        db ___XX___
        db ___XX___
        db _XXXXXX_
        db ___XX___
        db ___XX___
        db ________
        endm

shape_minus macro
        db ________
        db ________
        db ________
        db ________
        db _XXXXXX_
        db ________
        db ________
        db ________
        endm

shape_times macro
        db ________
        db ___X____
        db _X_X_X__
        db __XXX___
        db _X_X_X__
        db ___X____
        db ________
        db ________
        endm

shape_over macro
        db ________
        db ______X_
        db _____XX_
        db ____XX__
        db ___XX___
        db __XX____
        db _XX_____
        db ________
        endm

shapes_greys macro
; grey
        db X_X_X_X_
        db _X_X_X_X
        db X_X_X_X_
        db _X_X_X_X
        db X_X_X_X_
        db _X_X_X_X
        db X_X_X_X_
        db _X_X_X_X
; lower grey
        db ________
        db ________
        db ________
        db ________
        db X_X_X_X_
        db _X_X_X_X
        db X_X_X_X_
        db _X_X_X_X
; upper grey
        db X_X_X_X_
        db _X_X_X_X
        db X_X_X_X_
        db _X_X_X_X
        db ________
        db ________
        db ________
        db ________
        endm

shapes_pound_to_brackets macro
; $0C pound
        db ________
        db ___XXX__
        db __XX__X_
        db _XXXX___
        db __XX____
        db __XX____
        db _XXXXXX_
        db ________
; $0D $
        db ________
        db ___X____
        db __XXXXX_
        db _X_X____
        db __XXXX__
        db ___X__X_
        db _XXXXX__
        db ___X____
; $0E :
        db ________
        db ________
        db ___XX___
        db ___XX___
        db ________
        db ___XX___
        db ___XX___
        db ________
; $0F ?
        db ________
        db __XXXX__
        db _XX__XX_
        db _____XX_
        db ___XXX__
        db ________
        db ___XX___
        db ________
; $10 (
        db ________
        db ____XX__
        db ___XX___
        db __XX____
        db __XX____
        db ___XX___
        db ____XX__
        db ________
; $11 )
        db ________
        db __XX____
        db ___XX___
        db ____XX__
        db ____XX__
        db ___XX___
        db __XX____
        db ________
        endm

shapes_semicolon_to_z macro
; $19 semicolon
        db ________
        db ________
        db ___XX___
        db ___XX___
        db ________
        db ___XX___
        db ___XX___
        db __XX____
; $1A ,
        db ________
        db ________
        db ________
        db ________
        db ________
        db ___XX___
        db ___XX___
        db __XX____
; $1B .
        db ________
        db ________
        db ________
        db ________
        db ________
        db __XXX___
        db __XXX___
        db ________
; $1C 0
        db ________
        db __XXXX__
        db _XX___X_
        db _XX__XX_
        db _XX_X_X_
        db _XXX__X_
        db __XXXX__
        db ________
; $1D 1
        db ________
        db ___XX___
        db _XXXX___
        db ___XX___
        db ___XX___
        db ___XX___
        db _XXXXXX_
        db ________
; $1E 2
        db ________
        db __XXXX__
        db _X___XX_
        db _____XX_
        db ___XXX__
        db _XX_____
        db _XXXXXX_
        db ________
; $1F 3
        db ________
        db _XXXXX__
        db _____XX_
        db __XXXX__
        db _____XX_
        db _____XX_
        db _XXXXX__
        db ________
; $20 4
        db ________
        db _XX_____
        db _XX__X__
        db _XX__X__
        db _XXXXXX_
        db _____X__
        db _____X__
        db ________
; $21 5
        db ________
        db _XXXXXX_
        db _XX_____
        db _XXXXX__
        db _____XX_
        db _____XX_
        db _XXXXX__
        db ________
; $22 6
        db ________
        db ___XXX__
        db __XX____
        db _XXXXX__
        db _XX___X_
        db _XX___X_
        db __XXXX__
        db ________
; $23 7
        db ________
        db _XXXXXX_
        db _X___XX_
        db ____XX__
        db ___XX___
        db ___XX___
        db ___XX___
        db ________
; $24 8
        db ________
        db __XXXX__
        db _XX___X_
        db __XXXX__
        db _XX___X_
        db _XX___X_
        db __XXXX__
        db ________
; $25 9
        db ________
        db __XXXX__
        db _X___XX_
        db _X___XX_
        db __XXXXX_
        db ____XX__
        db __XXX___
        db ________
; $26 A
        db ________
        db ___XXX__
        db __XX__X_
        db _XX___X_
        db _XXXXXX_
        db _XX___X_
        db _XX___X_
        db ________
; $27 B
        db ________
        db _XXXX___
        db _XX__X__
        db _XXXXX__
        db _XX___X_
        db _XX___X_
        db _XXXXX__
        db ________
; $28 C
        db ________
        db __XXXXX_
        db _XX___X_
        db _XX_____
        db _XX_____
        db _XX_____
        db __XXXXX_
        db ________
; $29 D
        db ________
        db _XXXXX__
        db _XX___X_
        db _XX___X_
        db _XX___X_
        db _XX___X_
        db _XXXXX__
        db ________
; $2A E
        db ________
        db _XXXXXX_
        db _XX_____
        db _XXXXX__
        db _XX_____
        db _XX_____
        db _XXXXXX_
        db ________
; $2B F
        db ________
        db _XXXXXX_
        db _XX_____
        db _XX_____
        db _XXXXX__
        db _XX_____
        db _XX_____
        db ________
; $2C G
        db ________
        db __XXXXX_
        db _XX_____
        db _XX_____
        db _XX__XX_
        db _XX___X_
        db __XXXXX_
        db ________
; $2D H
        db ________
        db _XX___X_
        db _XX___X_
        db _XX___X_
        db _XXXXXX_
        db _XX___X_
        db _XX___X_
        db ________
; $2E I
        db ________
        db __XXXX__
        db ___XX___
        db ___XX___
        db ___XX___
        db ___XX___
        db __XXXX__
        db ________
; $2F J
        db ________
        db ___XXXX_
        db _____XX_
        db _____XX_
        db _____XX_
        db _X___XX_
        db __XXXX__
        db ________
; $30 K
        db ________
        db _XX___X_
        db _XX__X__
        db _XXXX___
        db _XX__X__
        db _XX___X_
        db _XX___X_
        db ________
; $31 L
        db ________
        db _XX_____
        db _XX_____
        db _XX_____
        db _XX_____
        db _XX_____
        db _XXXXXX_
        db ________
; $32 M
        db ________
        db _XX___X_
        db _XXX_XX_
        db _XX_X_X_
        db _XX_X_X_
        db _XX___X_
        db _XX___X_
        db ________
; $33 N
        db ________
        db _XX___X_
        db _XXX__X_
        db _XXXX_X_
        db _XX_XXX_
        db _XX__XX_
        db _XX___X_
        db ________
; $34 O
        db ________
        db __XXXX__
        db _XX___X_
        db _XX___X_
        db _XX___X_
        db _XX___X_
        db __XXXX__
        db ________
; $35 P
        db ________
        db _XXXXX__
        db _XX___X_
        db _XX___X_
        db _XXXXX__
        db _XX_____
        db _XX_____
        db ________
; $36 Q
        db ________
        db __XXXX__
        db _XX___X_
        db _XX___X_
        db _XX___X_
        db _XX_X_X_
        db __XXXX__
        db _____XX_
; $37 R
        db ________
        db _XXXXX__
        db _XX___X_
        db _XX___X_
        db _XXXXX__
        db _XX__X__
        db _XX___X_
        db ________
; $38 S
        db ________
        db __XXXXX_
        db _XX_____
        db __XXX___
        db ____XXX_
        db _X___XX_
        db __XXXX__
        db ________
; $39 T
        db ________
        db _XXXXXX_
        db ___XX___
        db ___XX___
        db ___XX___
        db ___XX___
        db ___XX___
        db ________
; $3A U
        db ________
        db _XX___X_
        db _XX___X_
        db _XX___X_
        db _XX___X_
        db _XX___X_
        db __XXXX__
        db ________
; $3B V
        db ________
        db _XX___X_
        db _XX___X_
        db __XX_X__
        db __XX_X__
        db ___XX___
        db ___XX___
        db ________
; $3C W
        db ________
        db _XX___X_
        db _XX___X_
        db _XX_X_X_
        db _XX_X_X_
        db _XXXXXX_
        db __XX_X__
        db ________
; $3D X
        db ________
        db _XX___X_
        db __XX_X__
        db ___XX___
        db ___XX___
        db __X_XX__
        db _X___XX_
        db ________
; $3E Y
        db ________
        db _XX___X_
        db _XX___X_
        db __XX_X__
        db ___XX___
        db ___XX___
        db ___XX___
        db ________
; $3F Z
        db ________
        db _XXXXXX_
        db ____XX__
        db ___XX___
        db __XX____
        db _XX_____
        db _XXXXXX_
        db ________
        endm
