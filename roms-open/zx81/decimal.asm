; Numbers to and from decimal text.

DIGIT_0         equ $1c
DECIMAL_POINT   equ $1b
PLUS_SIGN       equ $15
MINUS_SIGN      equ $16
EXPONENT_MARK   equ $2a                 ; E
USEFUL_DECIMALS equ 14                  ; more would not show in 40 bits
PLACES_BIAS     equ $40                 ; keeps a count of decimal places above 0
NUMBER_TEXT_END equ MEMBOT+30

; @chunk
; Pushes the number at CH_ADD. Out: as rst $18, at the first unused character.
; @pin $14D9
read_number:
        rst $28
        db op_zero,op_read,op_end
        rst $18
        ret

; @chunk
; The same, for digits alone.
; @pin $1548
read_digits:
        rst $28
        db op_zero,op_digits,op_end
        rst $18
        ret

; @chunk
; Out: A = the character after the digits, less DIGIT_0.
calc_digits:
        ld c,$ff
; The same, but heeds only C digits after the first that is not 0.
; Out: B = how many were appended.
append_digits:
        ld b,0
        rst $18
append_digit:
        sub DIGIT_0
        cp 10
        ret nc
        inc c
        dec c
        jr z,append_next
        push bc
        call push_wide
        call calc_wide
        db op_swap,op_ten,op_multiply,op_add,op_end
        pop bc
        inc b
        ld a,(hl)
        and a
        jr z,append_next
        dec c
append_next:
        rst $20
        jr append_digit

; @chunk
; All the digits make one whole number, which is then scaled.
calc_read:
        call calc_digits
        inc a                           ; DECIMAL_POINT comes just before DIGIT_0
        ld bc,USEFUL_DECIMALS
        jr nz,read_exponent
        rst $20
        call append_digits
read_exponent:
        ld a,b
        call push_wide
        rst $18
        cp EXPONENT_MARK
        jr nz,read_power                ; where no digits will be found
        rst $20
        sub PLUS_SIGN
        cp MINUS_SIGN-PLUS_SIGN+1
        jr nc,read_power
        push af
        rst $20
        pop af
        dec a
read_power:
        call push_wide                  ; 0 after a minus sign
        call calc_wide
        db op_zero,op_digits,op_swap,op_jump_true
        db read_signed-$
        db op_negate
read_signed:
        db op_swap,op_subtract
; Steps by one power of ten until n is used up, or x has vanished or overflowed.
calc_scale:
        db op_truncate,op_over,op_over,op_and,op_jump_true
        db scale_step-$
        db op_drop,op_return
scale_step:
        db op_dup,op_sgn,op_store+0,op_subtract,op_swap
        db op_ten,op_fetch+0,op_positive,op_jump_true
        db scale_up-$
        db op_divide,op_one
scale_up:
        db op_multiply,op_swap,op_jump
        db calc_scale-$

; @chunk
; Moves the point of x, which is not negative, until it rounds to eight whole
; digits. BERG goes up by one for each place to the right.
calc_decimal:
        ld a,(hl)
        dec a                           ; zero passes for large, and stays put
        cp $98                          ; 2**24, the first power past 1E7
        jr nc,decimal_large
        inc (iy+BERG-SYSVARS)
        call calc_wide
        db op_ten,op_multiply,op_end
        jr calc_decimal
decimal_large:
        call calc_wide
decimal_test:
        db op_dup,op_literal,$c0,$4b,$3e,$bc,$1f,$f0    ; 99999999.5
        db op_less,op_jump_true
        db decimal_round-$
        db op_ten,op_divide,op_loop
        db decimal_test-$
decimal_round:
        db op_half,op_add,op_truncate,op_return

; @chunk
; Pops a number and spells it, from right to left, at the end of MEMBOT.
; Out: DE = the text, BC = its length.
spell_number:
        ld b,PLACES_BIAS
        rst $28
        db op_dup,op_negative,op_swap,op_abs,op_decimal,op_end
        ld hl,NUMBER_TEXT_END
        ld a,(BERG)
        sub PLACES_BIAS-5
        cp 18                           ; from 1E-5 (12 places) up to 1E13 (-5)
        jr c,spell_places
        sub 12                          ; minus the exponent
        ld c,MINUS_SIGN
        jp p,spell_exponent
        neg
        dec c
spell_exponent:
        push bc
        push hl
        call push_a
        pop hl
        call spell_whole
        pop bc
        dec hl
        ld (hl),c
        dec hl
        ld (hl),EXPONENT_MARK
        ld a,12
spell_places:
        sub 5
        call spell_digits
        push hl
        call pop_five
        pop hl
        and a
        jr z,spell_measure
        dec hl
        ld (hl),MINUS_SIGN
spell_measure:
        ld a,NUMBER_TEXT_END-SYSVARS
        sub l
        ld c,a                          ; B is still 0, from that truth value
        ex de,hl
        ret

; @chunk
; Pops a whole number, and spells it backward from HL with A decimal places, less
; their trailing zeros. In: the flags of A. Out: HL = the first character.
spell_digits:
        ld c,DIGIT_0                    ; the digit to leave out
spell_pad:
        jr z,spell_whole
        ld b,a
        jp p,spell_decimals
        dec hl
        ld (hl),c
        inc a
        jr spell_pad
spell_decimals:
        call last_digit
        cp c
        jr z,spell_dropped
        dec hl
        ld (hl),a
        ld c,0
spell_dropped:
        djnz spell_decimals
        dec c
        jp p,spell_whole
        dec hl
        ld (hl),DECIMAL_POINT
        cp DIGIT_0                      ; 0.5, but .05
        jr z,spell_more
spell_whole:
        call last_digit
        dec hl
        ld (hl),a
spell_more:
        inc d
        dec d
        jr nz,spell_whole
        push hl
        call pop_five
        pop hl
        ret

; @chunk
; Takes the last digit off the whole number on the stack.
; Out: A = its character, D = 0 if none is left. Keeps BC, HL.
last_digit:
        push hl
        push bc
        rst $28
        db op_ten,op_modulus,op_swap,op_end
        call pop_a
        add a,DIGIT_0
        ld d,(hl)
        pop bc
        pop hl
        ret

; @chunk
; Pops a number and prints it.
; @pin $15DB
put_number:
        call spell_number
        jp put_text
