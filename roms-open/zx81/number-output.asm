; Spelling a number: it is made a decimal (see decimal.asm) at MEMBOT.

SHOWN_BYTES     equ 4                   ; eight digits
NUMBER_TEXT     equ MEMBOT+SHOWN_BYTES

; For linger. Games are timed by how long their scores take to print.
ZERO_TEXT_PACE  equ 1
NUMBER_TEXT_PACE equ 81

; @chunk
; Pops a number and prints it.
; @pin $15DB
put_number:
        call spell_number
        jp put_text

; @chunk
; Pops a number and spells it, to eight digits with halves away from zero.
; Out: DE = the text, in MEMBOT; BC = its length. Keeps HL' and memory 5.
spell_number:
        ld a,ZERO_TEXT_PACE
        call linger
        call pop_five
        and a
        jp nz,spell_nonzero
        ld de,zero_text
        ld bc,1
        ret
zero_text:
        db CODE_ZERO

; @chunk
spell_nonzero:
        push de                         ; the sign
        push af
        set 7,e
        push bc
        push de
        exx
        pop de
        pop bc
        exx
        ld a,NUMBER_TEXT_PACE
        call linger
        ld hl,MEMBOT
        ld c,DECIMAL_BYTES
        call zero_block
        ex de,hl
        ld c,32
spell_mantissa:
        exx
        srl e
        rr d
        rr c
        rr b
        exx
        call halve_digits
        dec c
        jr nz,spell_mantissa
spell_scale:
        pop af
        cp $80
        jp z,spell_round
        jr c,spell_halve
        dec a
        push af
        call double_decimal
        jr spell_scale
spell_halve:
        inc a
        push af
        call halve_decimal
        jr spell_scale

; @chunk
spell_round:
        ld hl,MEMBOT+SHOWN_BYTES
        ld a,$50-1
        cp (hl)
        ld b,SHOWN_BYTES
spell_round_pair:
        dec hl
        ld a,(hl)
        adc a,0
        daa
        ld (hl),a
        djnz spell_round_pair
        call take_carry
        pop hl
        bit 7,l
        ld hl,NUMBER_TEXT
        ld a,CODE_MINUS
        call nz,spell_char
        ld a,c
        add a,4
        cp 4+14                         ; in full from 1E-5 up to 1E13
        jr nc,spell_scientific
        call spell_plain
spell_done:
        ld a,l
        ld de,NUMBER_TEXT
        sub e
        ld c,a
        ld b,0
        ret
spell_scientific:
        push bc
        ld c,1
        call spell_plain
        pop bc
        ld (hl),CODE_E
        inc hl
        ld (hl),CODE_PLUS
        ld a,c
        dec a
        jp p,spell_exponent
        inc (hl)                        ; to CODE_MINUS
        neg
spell_exponent:
        inc hl
        ld b,a
        xor a
spell_exponent_count:                   ; again, in decimal
        add a,1
        daa
        djnz spell_exponent_count
        ld (de),a
        call shift_shown
        call nz,spell_digit
        call shift_shown
        call spell_digit
        jp spell_done

; @chunk
; Spells the rounded decimal at HL, up to its point or its last digit other than 0.
spell_plain:
        xor a
        cp c
        jr z,spell_plain_digit          ; 0.5,
        bit 7,c
        jr z,spell_plain_next
        ld (hl),CODE_POINT              ; but .05
        inc hl
spell_plain_zero:
        xor a
        call spell_digit
        inc c
        jr nz,spell_plain_zero
spell_plain_next:
        call shift_shown
        dec c
spell_plain_digit:
        call spell_digit
        ld a,c
        dec a
        jp p,spell_plain_next
        push hl
        ld hl,(MEMBOT+2)
        ld a,h
        or l
        ld hl,(MEMBOT)
        or h
        or l
        pop hl
        ret z
        inc c
        dec c
        ld a,CODE_POINT
        call z,spell_char
        jr spell_plain_next

; @chunk
; Takes the first of the eight digits into A, with Z if it is 0. Keeps C, HL.
shift_shown:
        push hl
        ld b,SHOWN_BYTES
        call shift_digits
        pop hl
        ret

; @chunk
spell_digit:
        add a,CODE_ZERO
spell_char:
        ld (hl),a
        inc hl
        ret
