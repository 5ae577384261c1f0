; The program: lines of a number (high byte first), text and a NEWLINE. It ends
; at the first line whose first byte is $40 or more, as every variable's is.

; Out: Z if there is a line at HL; DE = its number. Keeps BC, HL.
; @chunk
line_number:
        ld d,(hl)
        inc hl
        ld e,(hl)
        dec hl
        ld a,$C0
        and d
        ret

; As find_line, for the line that the listing marks.
; @chunk
find_current_line:
        ld hl,(E_PPC)
; In: HL = a line number. Out: HL = the first line with that number (Z set) or a
; higher one, or else the program's end; DE = the line before, or the first.
find_line:
        ld c,l
        ld b,h
        ld hl,PROGRAM
        push hl
find_line_try:
        call line_number
        jr nz,find_line_done
        ex de,hl
        sbc hl,bc
        ex de,hl
        jr nc,find_line_done
        pop de
        push hl
        call skip_line
        jr find_line_try
find_line_done:
        pop de
        ret

; These step HL past the end of a line, of its text or of a string. Keep BC, DE.
; @chunk
skip_string:
        ld a,QUOTE
        jr skip_to_code
skip_line:
        inc hl
        inc hl
skip_text:
        ld a,NEWLINE
skip_to_code:
        cp (hl)
        inc hl
        jr nz,skip_to_code
        ret

; Puts the edit line into the program as line E_PPC, in place of any such line;
; with no text, it only removes that. In: DE = the text. Guarded.
; @chunk
store_line:
        call guard_afresh
        ld hl,(D_FILE)
        dec hl
        compare
        push bc
        call do_cls
        call find_current_line
        jr nz,store_line_new
        push hl
        call skip_line
        ex de,hl
        pop hl
        ld a,IN_PROGRAM
        call close_gap
store_line_new:
        pop bc
        ld a,c
        or b
        ret z
        inc bc
        inc bc
        inc bc
        ld a,IN_PROGRAM
        call open_gap
        push hl
        ld hl,(D_FILE)
        dec hl
        lddr
        pop hl
        ld de,(E_PPC)
        ld (hl),d
        inc hl
        ld (hl),e
        ret

; Copies the marked line into the edit line, which must be empty.
; Out: P_PTR after its number. Guarded.
; @chunk
fetch_line:
        call guard
        call find_current_line
        call line_number
        ret nz
        push de
        push hl
        call skip_line
        pop de
        compare
        push de
        inc bc                  ; two more for the number, and the NEWLINE is there
        ld hl,(E_LINE)
        ld a,IN_WORKSPACE
        call open_gap
        ex de,hl
        pop hl
        push de
        dec hl
        dec hl
        ldir
        pop de
        ld bc,1*256+ROW_START
        exx
        pop hl
        call put_line_number
        exx
        ld (P_PTR),de
        ret
