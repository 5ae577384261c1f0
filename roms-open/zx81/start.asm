; Power-on and NEW.

; @chunk at $0000
; @pin $0000
power_on:
        out (PORT_NMI_OFF),a
        ld hl,$7F00
        jp measure_ram

; Writes each page's number into it, from the top down, so that an echo of RAM
; ends up with the wrong one. The first page that is wrong is RAMTOP.
; @chunk
measure_ram:
        ld (hl),h
        dec h
        bit 6,h
        jr nz,measure_ram
measure_ram_page:
        inc h
        jp m,start_afresh
        ld a,(hl)
        cp h
        jr z,measure_ram_page
        jp start_afresh

; NEW. RAMTOP, and all above it, is kept.
; @chunk
; @pin $03C3
do_new:
        call display_off
; @pin $03E5
new_in_fast:
        ld hl,(RAMTOP)
; In: HL = RAMTOP.
start_afresh:
        ld sp,hl
        ld a,SYSVARS/256-1
        db $11                  ; ld de,nn: steps over the first store
start_afresh_wipe:
        ld (hl),0
        dec hl
        cp h
        jr nz,start_afresh_wipe
        ld (RAMTOP),sp
        dec h                   ; $3E, which ends the GOSUB stack
        inc l
        push hl
        push hl
        ld (ERR_SP),sp
        pop hl
        ld iy,SYSVARS
        ld a,font/256
        ld i,a
        im 1
        ld hl,PROGRAM+ROWS+1
        ld (VARS),hl
        ld a,PROGRAM-SYSVARS
start_afresh_row:
        dec l
        ld (hl),NEWLINE
        cp l
        jr nz,start_afresh_row
        ld (D_FILE),hl
        call do_clear
        dec (iy+ERR_NR-SYSVARS)
        call do_slow
        jp next_line
