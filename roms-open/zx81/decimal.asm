; Decimals, by way of which numbers are read and spelt exactly.
;
; A decimal is 0.ddd... * 10**C, with 34 digits packed two to a byte at DE, the
; first being other than 0. Doubling or halving it matches a step of the binary
; exponent, and the 33 bits that decide how a mantissa rounds fit those digits.
; These routines keep DE and the alternate registers.

DECIMAL_BYTES   equ 17
CODE_E          equ $2A

; @chunk
; Halves the digits, with carry as a 1 before the point. Keeps C.
halve_digits:
        ld h,d
        ld l,e
        ld b,DECIMAL_BYTES
halve_digits_pair:
        ld a,(hl)
        rra
        push af
        bit 7,a
        jr z,halve_digits_low
        sub $80-$50                     ; half of ten is 5, not 8
halve_digits_low:
        bit 3,a
        jr z,halve_digits_next
        sub $08-$05
halve_digits_next:
        ld (hl),a
        inc hl
        pop af
        djnz halve_digits_pair
        ret

; @chunk
halve_decimal:
        and a
        call halve_digits
        ld a,(de)
        and $F0
        ret nz
        dec c
        ld b,DECIMAL_BYTES
; Shifts B bytes of digits left. Out: A = the one that was first. Keeps C.
shift_digits:
        xor a
        ld h,a
        ld l,b
        add hl,de
shift_digits_pair:
        dec hl
        rld
        djnz shift_digits_pair
        ret

; @chunk
; Doubles B bytes of digits. Out: carry for a 1 before the point. Keeps C.
double_digits:
        ld h,0
        ld l,b
        add hl,de
double_digits_pair:
        dec hl
        ld a,(hl)
        adc a,a
        daa
        ld (hl),a
        djnz double_digits_pair
        ret

; @chunk
double_decimal:
        ld b,DECIMAL_BYTES
        call double_digits
; If carry is set, puts a 1 before the digits at HL.
take_carry:
        ret nc
        inc c
        ld a,1
        ld b,DECIMAL_BYTES
take_carry_pair:
        rrd
        inc hl
        djnz take_carry_pair
        ret
