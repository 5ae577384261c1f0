; Switching on, NEW, and the helpers that everything else uses.

STACK_END       equ $3F         ; the high byte of the word under every GO SUB

compare macro                   ; BC = HL-DE, with its flags; keeps A, DE, HL
        rst $30
        endm

; NEW is the same as switching on.
; @chunk at $0000
; @pin $0000
do_new:
        im 1
        ld hl,$8000
        jp start

; Zeroes the RAM and finds its top: the first page that cannot count up and
; back to 0, being missing or an echo of the $FF in ERR_NR.
; @chunk
start:
        dec hl
        ld (hl),0
        bit 6,h
        jr nz,start
        inc hl
        dec (hl)
start_page:
        inc h
        jp m,start_top
        inc (hl)
        dec (hl)
        jr z,start_page
start_top:
        ld sp,hl
        ld h,STACK_END
        push hl
        ld iy,SYSVARS
        ld a,font/256
        ld i,a
        ld hl,PROGRAM
        ld (hl),VARIABLES_END
        ld (VARS),hl
        inc l
        ld (E_LINE),hl
        jp editor

; @chunk at $0030
difference:
        push hl
        and a
        sbc hl,de
        ld c,l
        ld b,h
        pop hl
        ret

; In: HL = a table, A = an index under 128.
; Out: DE = the entry's address, A = its tag, Z if that is 0. Keeps BC.
; @chunk
table_entry:
        add a,a
        ld e,a
        ld d,0
        add hl,de
; The same for the entry at HL.
table_word:
        call read_word
        ld a,d
        and $E0
        push af
        xor d
        ld d,a
        pop af
        ret

; Out: DE = the word at HL, HL past it. Keeps AF, BC.
; @chunk
read_word:
        ld e,(hl)
        inc hl
        ld d,(hl)
        inc hl
        ret

; Stores DE at HL. Out: HL past it. Keeps AF, BC, DE.
; @chunk
write_word:
        ld (hl),e
        inc hl
        ld (hl),d
        inc hl
        ret

; Programs are timed by the interpreter, and this one would be too quick.
; Waits 13 T for each count in B. Keeps all but B.
; @chunk
linger:
        djnz linger
        ret
