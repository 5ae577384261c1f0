; Reading the text of a line at CH_ADD. The same routines check its syntax and
; run it; the RUNNING flag tells which.

look macro                      ; A = the next character but spaces, DE = CH_ADD; keeps BC, HL
        rst $20
        endm

expect macro code               ; steps over this code or fails; keeps BC, HL
        rst $28
        db code
        endm

; @chunk at $0020
next_char:
        ld de,(CH_ADD)
        jp next_char_at_de

; @chunk
next_char_space:
        call step
next_char_at_de:
        ld a,(de)
        and a
        jr z,next_char_space
        ret

; @chunk at $0028
take_code:
        ex (sp),hl
        look
        cp (hl)
        inc hl
        ex (sp),hl
        jp take_if_equal

; @chunk
take_if_equal:
        jp nz,bad_syntax
; Steps over the character at DE. Keeps AF, BC, HL.
step:
        inc de
read_from_de:
        ld (CH_ADD),de
        ret

; Out: carry set if A is a letter. Changes A.
; @chunk
is_letter:
        sub CODE_A
        cp 26
        ret

; Out: carry set if the character at DE is a letter or digit. Changes A.
; @chunk
is_in_name:
        ld a,(de)
        sub CODE_ZERO
        cp 10+26
        ret

; Reads digits, if there are any. In: DE = CH_ADD.
; Out: HL = their value, with bit 15 set if it is over 32767; DE = CH_ADD. Keeps C.
; @chunk
read_number:
        ld hl,0
read_number_digit:
        ld a,(de)
        sub CODE_ZERO
        cp 10
        ret nc
        call step
        push de
        ex de,hl
        ld l,a
        ld h,0
        ld b,10
read_number_times:
        add hl,de
        sbc a,a
        or h
        ld h,a
        djnz read_number_times
        pop de
        jr read_number_digit

; Reads from the start of the edit line. Out: HL = its number or 0, DE = CH_ADD.
; @chunk
read_line_number:
        call read_edit_line
        look
        jp read_number

; @chunk
read_edit_line:
        ld de,(E_LINE)
        jp read_from_de

; Returns from the caller too if syntax is only being checked. Keeps A, BC, DE, HL.
; @chunk
when_running:
        bit RUNNING,(iy+FLAGS-SYSVARS)
        ret nz
        inc sp
        inc sp
        ret

; The statement has been read. A check of syntax ends here; a running statement
; goes on, with A, BC, DE and HL kept.
; @chunk
numeric_to_end:
        call numeric
end_of_statement:
        bit RUNNING,(iy+FLAGS-SYSVARS)
        ret nz
        expect NEWLINE
        jp unwind
