; The four operations, on wide numbers.
;
; Two 40-bit mantissas are held across both register sets, high part first:
;       X = A, HL', HL          Y = C', DE', DE
; Results are cut off at 40 bits, not rounded. Rounding that to 32 bits gives
; the nearest number to the true result.

; @chunk
calc_subtract:
        ex de,hl
        call calc_negate
        ex de,hl
calc_add:
        ld a,(de)
        cp (hl)
        jr c,add_ordered
        ex de,hl
add_ordered:                    ; HL has the greater exponent
        ld a,(de)
        and a
        jp z,copy_bytes         ; then either place holds the sum
        ld b,(hl)
        inc hl
        inc de
        ld c,(hl)
        rlc c
        push bc
        cpl
        add a,b
        ld b,a                  ; the difference of the exponents, less one
        ld a,(de)
        xor (hl)
        ld c,a
        push bc
        call load_mantissas
        pop bc
        inc b
        jr z,add_aligned
add_align:
        and a
        call x_right
        djnz add_align
add_aligned:
        bit 7,c
        pop bc
        jp nz,add_difference
        call x_plus_y
        jp pack

; @chunk
; Takes the lesser of X and Y from the greater. BC is as for pack, and right
; if that is Y.
add_turn_round:
        inc c
add_difference:
        ex de,hl
        exx
        ex de,hl
        ld b,a
        ld a,c
        ld c,b
        exx
        and a
        call x_try_minus_y
        jr c,add_turn_round
        and a
        jr nz,pack_normalise
        or h
        or l
        exx
        or h
        or l
        exx
        jp z,pack_zero
        xor a
; Makes X the top item. In: carry = a 41st bit of X, B = the exponent, bit 0 of
; C = the sign. Too small a number becomes zero; too large a one is report 6.
pack:
        jr nc,pack_normalise
        call x_right
        inc b
        jp z,report_6
pack_normalise:
        inc b
pack_left:
        dec b
        jp z,pack_zero
        bit 7,a
        jr nz,pack_store
        add hl,hl
        exx
        adc hl,hl
        exx
        rla
        jr pack_left
pack_store:
        add a,a
        rr c
        rra
        ld c,a
        push bc
        exx
        push hl
        exx
        push hl
        ld hl,(STKEND)
        ld b,WIDE_SIZE/2
pack_word:
        pop de
        dec hl
        ld (hl),e
        dec hl
        ld (hl),d
        djnz pack_word
        ret

; @chunk
pack_zero:
        ld bc,WIDE_SIZE
        call top_item
        jp replace_by_truth

; @chunk
calc_divide:
        ld a,(de)
        neg
        jp z,report_6
        jr product_exponent
calc_multiply:
        ld a,(de)
        sub 1
        jp c,pack_zero
        inc b
product_exponent:               ; is A + the left one - $80, or one more
        inc (hl)
        dec (hl)
        jp z,pack_zero
        add a,(hl)
        jp m,product_not_small
        jp nc,pack_zero
        ccf
product_not_small:
        jp c,report_6
        xor $80
        ld c,a
        inc hl
        inc de
        ld a,(de)
        xor (hl)
        rla
        ld a,c
        push af
        dec b
        jp nz,quotient
        call load_mantissas
        push af                 ; X waits on the stack, to be taken low byte first
        inc sp
        xor a
        exx
        push hl
        sbc hl,hl
        ld b,6
        exx
        push hl
        sbc hl,hl
product_skip:                   ; zero bytes come free while the sum is still 0
        exx
        dec b
        exx
        dec sp
        pop bc
        inc b
        dec b
        jr z,product_skip
        push bc
        inc sp
product_byte:
        dec sp
        pop bc
        ld c,8
product_bit:
        rra
        exx
        rr h
        rr l
        exx
        rr h
        rr l
        rr b
        call c,x_plus_y
        dec c
        jr nz,product_bit
        exx
        dec b
        exx
        jr nz,product_byte
product_done:
        pop bc
        jp pack

; @chunk
; Long division. The 41 bits of the quotient gather on the stack, a byte at a time.
quotient:
        ex de,hl
        call load_mantissas
        ld bc,$80*256+6         ; a 1 in B goes ahead of each byte's bits
        jr quotient_try
quotient_bit:
        add hl,hl
        exx
        adc hl,hl
        exx
        rla
        jr nc,quotient_try
        and a                   ; Y is sure to go into an X that has overflowed
        sbc hl,de
        exx
        sbc hl,de
        sbc a,c
        exx
        and a
        jr quotient_got
quotient_try:
        exx
        cp c
        exx
        call nc,x_try_minus_y
quotient_got:
        ccf
        rl b
        jr nc,quotient_bit
        push bc
        inc sp
        ld b,1
        dec c
        jr nz,quotient_bit
        pop hl
        exx
        pop hl
        exx
        pop bc
        ld a,c
        rr b
        jp product_done

; @chunk
; Loads X from the mantissa at DE, and Y from that at HL.
load_mantissas:
        ld c,(hl)
        set 7,c
        ld a,(de)
        or $80
        inc hl
        push hl
        ld b,(hl)
        inc hl
        ld l,(hl)
        ld h,b
        ex de,hl
        inc hl
        push hl
        ld b,(hl)
        inc hl
        ld l,(hl)
        ld h,b
        exx
        pop de
        pop hl
        call load_low_word
        ex de,hl
load_low_word:
        inc hl
        inc hl
        ld b,(hl)
        inc hl
        ld l,(hl)
        ld h,b
        ret

; These leave the 41st bit in carry, and keep Y, BC and B'.

; @chunk
; Takes Y from X, unless X is the less, which sets carry. In: carry clear.
x_try_minus_y:
        sbc hl,de
        exx
        sbc hl,de
        sbc a,c
        exx
        ret nc
x_plus_y:
        add hl,de
        exx
        adc hl,de
        adc a,c
        exx
        ret

; @chunk
; Carry comes in at the top.
x_right:
        rra
        call x_right_word
x_right_word:
        exx
        rr h
        rr l
        ret
