; Opening and closing gaps. Everything above a gap moves, up to DF_END, and the
; caller says in A which of the pointers go with it.

IN_PROGRAM      equ VARS-SYSVARS
IN_VARIABLES    equ E_LINE-SYSVARS
IN_WORKSPACE    equ D_FILE-SYSVARS

ROOM_MARGIN     equ 7           ; for the stack and a report

; Out: carry set if the address DE + HL + B is below the stack. Keeps A, BC, DE.
; @chunk
fits:
        add hl,de
        push bc
        ld c,b
        ld b,0
        add hl,bc
        pop bc
        sbc hl,sp
        ret

; Report 4 unless BC more bytes leave room to end the screen. Keeps A, BC, HL.
; @chunk
need_room:
        push hl
        ld hl,ROOM_MARGIN
        add hl,bc
        push bc
        ld de,(DF_END)
        ld b,(iy+S_POSN+1-SYSVARS)
        call fits
        pop bc
        pop hl
        ret c
        jp report_no_room

; Opens BC bytes at HL, or gives report 4. In: A = one of the IN_ areas.
; Out: DE = the last of them. Keeps BC, HL.
; @chunk
open_gap:
        call need_room
open_gap_unchecked:
        push bc
        ex de,hl
        ld hl,(DF_END)
        push hl
        call move_pointers
        ex (sp),hl
        compare
        inc bc
        pop de
        lddr
        inc hl
        pop bc
        ret

; Empties the workspace.
; @chunk
clear_workspace:
        ld hl,(E_LINE)
        ld de,(D_FILE)
close_in_workspace:
        ld a,IN_WORKSPACE
; Removes the bytes from HL up to DE. In: A = one of the IN_ areas. Keeps HL.
close_gap:
        compare
        ret z
        push hl
        call move_pointers
        ex de,hl
        ex (sp),hl
        ex de,hl
        compare
        inc bc
        pop hl
        push de
        ldir
        pop hl
        ret

; Adds BC to the pointers from SYSVARS + A to DF_END. Out: HL = DF_END. Keeps BC, DE.
; @chunk
move_pointers:
        ld l,a
        ld h,SYSVARS/256
move_pointers_next:
        ld a,(hl)
        add a,c
        ld (hl),a
        inc l
        ld a,(hl)
        adc a,b
        ld (hl),a
        inc l
        ld a,DF_END+2-SYSVARS
        cp l
        jr nz,move_pointers_next
        ld hl,(DF_END)
        ret
