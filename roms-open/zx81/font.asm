; The font: 64 characters, of which the first eleven are the block graphics.
; @use common/shapes.asm

; @chunk at $1E00 exact
font:
        shape_space
        shape_top_left
        shape_top_right
; $03 top half
        db XXXXXXXX
        db XXXXXXXX
        db XXXXXXXX
        db XXXXXXXX
        db ________
        db ________
        db ________
        db ________
        shape_bottom_left
        shape_left_half
        shape_rising
; $07 all but bottom right
        db XXXXXXXX
        db XXXXXXXX
        db XXXXXXXX
        db XXXXXXXX
        db XXXX____
        db XXXX____
        db XXXX____
        db XXXX____
        shapes_greys
        shape_quote
        shapes_pound_to_brackets
        shape_greater
        shape_less
        shape_equals
        shape_plus
        shape_minus
        shape_times
        shape_over
        shapes_semicolon_to_z
