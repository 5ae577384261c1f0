; The operators. In: DE = the left operand, HL = the right, A = their type.
; Out: HL = the result, or report 6 if that is out of range.

; @chunk
op_add:
        xor a
        adc hl,de
        jr op_sum_done
op_subtract:
        ex de,hl
        xor a
        sbc hl,de
op_sum_done:
        ret po
        jp report_overflow

; @chunk
op_and:
        ld a,e
        and l
        ld l,a
        ld a,d
        and h
        ld h,a
        ret

; @chunk
op_or:
        ld a,e
        or l
        ld l,a
        ld a,d
        or h
        ld h,a
        ret

; True is -1 and false is 0.
; @chunk
op_equal:
        call order
        scf
        jr z,op_truth
        ccf
        jr op_truth
op_less:
        ex de,hl
op_greater:
        call order
op_truth:
        sbc hl,hl
        ret

; Out: Z if the operands are equal, carry set if the one in HL is the less.
; A string's closing QUOTE counts as a character, and so comes after a space.
; @chunk
order:
        and a
        jr z,order_numbers
        ex de,hl
order_strings:
        ld a,(de)
        cp (hl)
        ret nz
        inc de
        inc hl
        dec a
        jr nz,order_strings
        ret
order_numbers:
        ld a,h
        xor d
        jp p,difference
        ld a,h
        rla                     ; the signs differ, and Z is clear
        ret

; @chunk
op_power:
        bit 7,h
        jp nz,report_overflow
        ld b,h
        ld c,l
        ld hl,1
op_power_next:
        ld a,b
        or c
        ret z
        dec bc
        push bc
        push de
        call op_multiply
        pop de
        pop bc
        jr op_power_next

; Rounds towards zero.
; @chunk
op_divide:
        call magnitudes
        push af
        ld a,h
        or l
        jp z,report_overflow
        sbc hl,hl
        ld a,16
op_divide_bit:
        ex de,hl
        add hl,hl
        ex de,hl
        adc hl,hl
        inc e
        sbc hl,bc
        jr nc,op_divide_fitted
        dec e
        add hl,bc
op_divide_fitted:
        dec a
        jr nz,op_divide_bit
        ex de,hl
        jr give_sign
op_multiply:
        call magnitudes
        push af
        call product
        ld a,$80
        and h
        or e
        or d
        jp nz,report_overflow
give_sign:
        pop af
        ret p
        jr negate
; Keeps BC, DE.
fn_abs:
        bit 7,h
        ret z
negate:
        dec hl
        ld a,h
        cpl
        ld h,a
        ld a,l
        cpl
        ld l,a
        ret

; Out: DE and BC = HL without their signs; the sign flag for their product.
; @chunk
magnitudes:
        ld a,d
        xor h
        push af
        call fn_abs
        ld c,l
        ld b,h
        ex de,hl
        call fn_abs
        ex de,hl
        pop af
        ret

; Out: DE = the high word and HL = the low word of DE * BC, unsigned.
; @chunk
product:
        ld a,16
        ld hl,0
product_bit:
        add hl,hl
        ex de,hl
        adc hl,hl
        ex de,hl
        jr nc,product_next
        add hl,bc
        jr nc,product_next
        inc de
product_next:
        dec a
        jr nz,product_bit
        ret
