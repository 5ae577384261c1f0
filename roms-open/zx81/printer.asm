; The ZX Printer: LPRINT's buffer, and COPY. The stylus crosses the paper once
; for each of a row's eight lines, and the printer asks for each of 256 dots.

PORT_PRINTER    equ $FB
; Written: bit 7 burns a dot. Read: bit 7 the stylus has reached the paper,
; bit 6 there is no printer, bit 0 the next dot is due.
MOTOR_SLOW      equ 2
MOTOR_STOP      equ 4
BUFFER_END      equ PRBUFF+COLUMNS

; Adds A to the buffer, which is printed when it is full or A is NEWLINE.
; @chunk
put_on_printer:
        cp NEWLINE
        jp z,print_buffer
        push af
        call current_column
        cp COLUMNS
        call nc,print_buffer
        pop af
        ld hl,PR_CC
        res 7,(hl)
        inc (hl)
        ld l,(hl)
        dec l
        ld (hl),a
        ret

; In: A = 33 - the column to move to.
; @chunk
move_on_printer:
        cpl
        add a,PRBUFF-SYSVARS+FIRST_COLUMN+1
        ld (PR_CC),a
        ret

; COPY.
; @chunk at $0869
; @pin $0869
do_copy:
        ld d,22
; Copies the top D rows of the screen.
; @pin $086B
copy_screen_rows:
        ld hl,(D_FILE)
        inc hl
        jp print_rows

; @chunk
print_buffer:
        ld hl,PRBUFF
        ld d,1
        jp print_rows

; Prints D rows from HL, each ended by a NEWLINE, and empties the buffer.
; Report D on BREAK.
; @chunk
; @pin $0876
print_rows:
        call display_off
        ld e,0                  ; the line within the row
print_rows_line:
        ld a,5                  ; slow down for the last two lines of all
        cp e
        ld a,d
        sbc a,1
        sbc a,a
        and MOTOR_SLOW
        ld c,a
        out (PORT_PRINTER),a
print_rows_wait:
        call break_test
        jp nc,printer_break
        in a,(PORT_PRINTER)
        add a,a
        jp m,printer_stop
        jr nc,print_rows_wait
        push hl
        ld b,COLUMNS
print_rows_cell:
        call print_cell
        djnz print_rows_cell
        call print_dot          ; lifts the stylus: print_cell cleared the carry
        inc hl
        inc e
        ld a,7
        and e
        ld e,a
        jr z,print_rows_on
        ex (sp),hl              ; the same row again
        inc d
print_rows_on:
        pop af
        dec d
        jr nz,print_rows_line
        jp printer_stop

; Burns line E of the character at HL and steps past it. A NEWLINE counts as a
; space, and is not passed. In: C = the motor's speed. Out: carry clear. Keeps BC, DE.
; @chunk
print_cell:
        ld a,(hl)
        inc hl
        cp NEWLINE
        jr nz,print_cell_code
        dec hl
        xor a
print_cell_code:
        push hl
        add a,a
        ld l,a
        sbc a,a                 ; $FF for an inverse character
        sla l
        ld h,font/512
        add hl,hl
        push de
        ld d,0
        add hl,de
        pop de
        xor (hl)
        pop hl
        scf                     ; a marker, to follow the eight dots out
        adc a,a
print_cell_dot:
        call print_dot
        add a,a
        jr nz,print_cell_dot
        ccf
        ret

; Waits until a dot is due, and burns it if the carry is set. Keeps AF.
; @chunk
print_dot:
        push af
print_dot_wait:
        in a,(PORT_PRINTER)
        rrca
        jr nc,print_dot_wait
        pop af
        push af
        sbc a,a
        and $80
        or c
        out (PORT_PRINTER),a
        pop af
        ret

; @chunk at $0885 exact
; @pin $0885
printer_break:
        call printer_stop
; @pin $0888
printer_report:
        rst $08
        db $0D-1

; @chunk
printer_stop:
        ld a,MOTOR_STOP
        out (PORT_PRINTER),a
        call restore_mode
        jp clear_printer

; Empties the printer buffer.
; @chunk
; @pin $08E2
clear_printer:
        ld hl,BUFFER_END
        ld (hl),NEWLINE
        ld a,PRBUFF-SYSVARS
clear_printer_cell:
        dec l
        ld (hl),0
        cp l
        jr nz,clear_printer_cell
        ld (iy+PR_CC-SYSVARS),$80+PRBUFF-SYSVARS
        ret
