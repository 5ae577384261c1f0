; Reading a number: its digits make a decimal (see decimal.asm) at STKEND.

FAR_PLACES      equ 120

; @chunk
; Moves the point H places, unless it is already far out of range.
; Keeps A, B, H.
move_point:
        ld l,a
        ld a,c
        add a,FAR_PLACES
        cp 2*FAR_PLACES
        jr nc,move_point_done
        ld a,c
        add a,h
        ld c,a
move_point_done:
        ld a,l
        ret

; @chunk
; Pushes the whole number at CH_ADD. Out: as read_number.
; @pin $1548
read_digits:
        call read_whole
        jp push_decimal

; @chunk
; Pushes the number at CH_ADD; report 6 if it is too big. Uses no memories.
; Out: as rst $18, at the first character that is not part of it. Keeps HL'.
; @pin $14D9
read_number:
        call read_whole
        cp CODE_POINT
        jr nz,read_exponent
        rst $20
read_fraction:
        call read_digit
        jr c,read_fraction
read_exponent:
        cp CODE_E
        jp nz,push_decimal
        rst $20
        push af
        sub CODE_PLUS
        cp CODE_MINUS+1-CODE_PLUS
        call c,next_char
        rst $18
        ld b,0
read_exponent_digit:
        sub CODE_ZERO
        cp 10
        jr nc,read_exponent_done
        ld h,10
read_exponent_add:
        add a,b
        jr nc,read_exponent_fits
        sbc a,a
read_exponent_fits:
        dec h
        jr nz,read_exponent_add
        ld b,a
        rst $20
        jr read_exponent_digit
read_exponent_done:
        pop af
        ld h,1
        cp CODE_MINUS
        jr nz,read_exponent_signed
        ld h,-1
read_exponent_signed:
        inc b
read_exponent_step:
        dec b
        jp z,push_decimal
        call move_point
        jr read_exponent_step

; @chunk
; Starts a decimal at STKEND with the digits at CH_ADD. Out: as read_digit.
read_whole:
        ld bc,DECIMAL_BYTES
        call need_room
        ld hl,(STKEND)
        call zero_block
        ex de,hl
        rst $18
read_whole_digit:
        call read_digit
        ret nc
        ld h,1
        call move_point
        jr read_whole_digit

; @chunk
; If A, the character at CH_ADD, is a digit, adds it to the B that the decimal has.
; Out: carry if it was; A = the character now at CH_ADD.
read_digit:
        cp CODE_ZERO
        ccf
        ret nc
        cp CODE_A
        ret nc
        sub CODE_ZERO
        ld h,a
        or b
        jr nz,read_digit_store
        dec h                           ; a leading zero: one place left
        call move_point
        jr read_digit_done
read_digit_store:
        ld a,b
        cp 2*DECIMAL_BYTES
        jr nc,read_digit_done
        ld a,h
        ld h,0
        ld l,b
        inc b
        srl l
        jr c,read_digit_low
        rlca
        rlca
        rlca
        rlca
read_digit_low:
        add hl,de
        or (hl)
        ld (hl),a
read_digit_done:
        rst $20
        scf
        ret

; @chunk
; Pushes the decimal as a number; then as rst $18. It is brought to between 1/2
; and 1, where each doubling yields a bit of the mantissa.
push_decimal:
        ld a,(de)
        and a
        jp z,push_decimal_zero
        ld a,$80
push_decimal_scale:
        push af                         ; the exponent so far
        inc c
        dec c
        jp m,push_decimal_double
        jr z,push_decimal_near
        call halve_decimal
        pop af
        inc a
        jr nz,push_decimal_scale
        jp report_6
push_decimal_near:
        ld a,(de)
        cp $50
        jp nc,push_decimal_bits
push_decimal_double:
        call double_decimal
        pop af
        sub 1
        jr nc,push_decimal_scale
push_decimal_zero:
        xor a
        call push_a
        rst $18
        ret

; @chunk
push_decimal_bits:
        ld hl,DECIMAL_BYTES-1
        ld bc,DECIMAL_BYTES
        add hl,de
        xor a
push_decimal_trim:                      ; zeros at the end need no doubling
        cpd
        jr z,push_decimal_trim
        inc c
        ld a,33
push_decimal_bit:
        push af
        ld b,c
        call double_digits
        pop hl
        ld a,h
        dec a
        jr z,push_decimal_round
        exx
        rl b
        rl c
        rl d
        rl e
        exx
        jr push_decimal_bit
push_decimal_round:
        exx
        res 7,e
        push bc
        push de
        exx
        pop de
        pop bc
        pop hl
        ld a,h
        inc h
        dec h
        jr z,push_decimal_least
        push af
        call push_five
        pop af
        call c,round_up
        rst $18
        ret
push_decimal_least:                     ; nearer to the least number than to zero
        ld bc,1
        ld e,$91-$80
        call push_scaled
        rst $18
        ret
