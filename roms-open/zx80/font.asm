; The font: 64 characters. Codes 2 to 11 are the block graphics.
; @use common/shapes.asm

; @chunk at $0E00 exact
font:
        shape_space
        shape_quote
        shape_left_half
; $03 bottom half
        db ________
        db ________
        db ________
        db ________
        db XXXXXXXX
        db XXXXXXXX
        db XXXXXXXX
        db XXXXXXXX
        shape_top_left
        shape_top_right
        shape_bottom_left
; $07 bottom right
        db ________
        db ________
        db ________
        db ________
        db ____XXXX
        db ____XXXX
        db ____XXXX
        db ____XXXX
        shape_rising
        shapes_greys
        shapes_pound_to_brackets
        shape_minus
        shape_plus
        shape_times
        shape_over
        shape_equals
        shape_greater
        shape_less
        shapes_semicolon_to_z
