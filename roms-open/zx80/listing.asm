; The listing, which fills the 24 - DF_SZ rows above the edit line and always
; shows the marked line.

; LIST.
; @chunk
do_list:
        ld b,h
        ld c,l
; Drops a return address and enters the editor, with line BC marked.
; @pin $0256
list_from_bc:
        pop hl
        res 7,b
        res 6,b
        ld (E_PPC),bc
; Starts the editor with an empty line.
editor:
        call empty_edit_line
        ld (iy+FLAGX-SYSVARS),0
        ld (iy+DF_SZ-SYSVARS),2
; Lists the program and goes on to the edit line.
relist:
        ld hl,(E_PPC)
        ld de,(S_TOP)
        compare
        jr nc,relist_from_top
        ex de,hl
relist_from_de:
        ld (S_TOP),de
        jr relist
relist_from_top:
        push af
        ld a,25
        sub (iy+DF_SZ-SYSVARS)
        ld b,a
        ld c,0                  ; as if a row above the screen had just ended
        ld (iy+FLAGS-SYSVARS),c
        call clear_screen
        exx
        call list_lines
        pop bc
        ld a,(ERR_NR)
        cp NO_ROOM
        jr z,relist_fewer_rows
        push bc
        call end_rows
        ld (DF_EA),de
        pop af
        jp z,show_edit_line     ; the marked line is at the top
        bit 7,(iy+ERR_NR-SYSVARS)
        jp nz,show_edit_line
; The screen filled up in the line at DEST. If the marked line was about to be
; shown, scroll by one line; if it is further on, start just before it.
        call find_current_line
        push de
        ld de,(DEST)
        compare
        pop hl
        jp c,show_edit_line
        ex de,hl
        compare
        ex de,hl
        ld de,(S_TOP)
        call nc,find_line_after
        call line_number
        jp relist_from_de
; Memory ran out: give up the rows that were left.
relist_fewer_rows:
        exx
        ld a,b
; Gives A more rows to the edit line.
relist_shorter:
        add a,(iy+DF_SZ-SYSVARS)
        ld (DF_SZ),a
        jp relist

; As find_line, for the first line after number DE.
; @chunk
find_line_after:
        ex de,hl
        inc hl
        jp find_line

; Lists from S_TOP on. Any code from $40 to $7F ends a line, and is copied as it
; stands: programs that start themselves have the picture run it. Guarded.
; @chunk
list_lines:
        call guard_afresh
        ld hl,(S_TOP)
        call find_line
list_line:
        ld (DEST),hl
        call line_number
        ret nz
        push hl
        ld hl,(E_PPC)
        compare
        push af
        ex de,hl
        call put_line_number
        pop af
        pop hl
        ld a,0
        ld (UNSPACED),a
        jr nz,list_line_mark
        ld a,CODE_GREATER+INVERSE
list_line_mark:
        emit
        inc hl
        inc hl
list_line_code:
        ld a,(hl)
        call list_code
        ld a,(hl)
        inc hl
        add a,$40
        jp po,list_line_code
        cp NEWLINE+$40
        ld a,NEWLINE
        call nz,put_or_fail
        jr list_line
