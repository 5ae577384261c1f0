; The editor. The line being typed is at E_LINE: it holds one CURSOR and ends
; with a NEWLINE. It is shown in the lower screen, under one blank row.
;
; The editor runs with SP = ERR_SP + 2. So a report (out of memory, out of
; screen) in anything that it calls comes back from that call, with the carry
; clear; the routines that need to tell return with it set.

F_MODE          equ 1           ; values of MODE
G_MODE          equ 4
LOWER_ROWS      equ 2

; Starts an empty line under the automatic listing.
; @chunk
next_line:
        call shrink_lower
        call new_line
        jp auto_list

; INPUT: takes a reply. The print position waits in T_ADDR.
; @chunk
edit_input:
        ld hl,(S_POSN)
        ld (T_ADDR),hl
        ld a,(DF_SZ)
        cp LOWER_ROWS
        call c,shrink_lower     ; a program has taken the whole screen
        bit INPUT_NUMERIC,(iy+FLAGX-SYSVARS)
        call new_reply
        jp redraw

; Gives the lower screen its usual size.
; @chunk
shrink_lower:
        ld (iy+DF_SZ-SYSVARS),LOWER_ROWS
        ret

; Makes the edit line a lone cursor. Its few bytes come out of the stack's
; reserve, so that there is always a line.
; @chunk
new_line:
        or $FF
; The same, with quotes around the cursor if Z is set.
new_reply:
        ld hl,(E_LINE)
        call z,new_line_quote
; Ends the edit line at HL with the cursor.
end_with_cursor:
        ld (hl),CURSOR
        inc hl
        call z,new_line_quote
        ld (hl),NEWLINE
        inc hl
        ld (iy+CH_ADD+1-SYSVARS),0      ; no syntax marker
        jp set_stack_base

; @chunk
new_line_quote:
        ld (hl),QUOTE
        inc hl
        ret

; Clears the lower screen, and moves the print position to its second row.
; @chunk
; @pin $0A1F
clear_lower:
        ld b,(iy+DF_SZ-SYSVARS)
        call clear_rows
        ld b,(iy+DF_SZ-SYSVARS)
        dec b
        jp seek_row

; Out: HL = the cursor; FLAGS says whether it is a K or an L. It is a K where
; no letter, keyword or inverse has come since the line began, or since a THEN.
; Keeps BC.
; @chunk
find_cursor:
        ld hl,(E_LINE)
find_cursor_k:
        res L_MODE,(iy+FLAGS-SYSVARS)
        bit IN_INPUT,(iy+FLAGX-SYSVARS)
        jr z,find_cursor_next
find_cursor_l:
        set L_MODE,(iy+FLAGS-SYSVARS)
find_cursor_next:
        call next_visible
        cp CODE_THEN
        jr z,find_cursor_k
        cp CODE_A
        jr c,find_cursor_next
        cp CURSOR
        jr nz,find_cursor_l
        dec hl
        ret

; Takes the hidden numbers out of the edit line. Machine code in a REM may seem
; to end in half of one, so the last NEWLINE is always spared.
; @chunk
strip_numbers_cut:
        dec hl
        ld b,6
strip_numbers_byte:
        push bc
        call delete_byte
        pop bc
        ld de,(STKBOT)
        dec de
        call compare
        ret z
        djnz strip_numbers_byte
strip_numbers:
        ld hl,(E_LINE)
strip_numbers_next:
        ld a,(hl)
        inc hl
        cp NUMBER_MARK
        jr z,strip_numbers_cut
        cp NEWLINE
        jr nz,strip_numbers_next
        ret

; Shows the edit line, and goes on to wait for a key.
; The lower screen grows, row by row, until the line fits or it has all 24:
; in small memory, that also frees the bytes of the rows that it takes.
; @chunk
redraw:
        call strip_numbers
redraw_try:
        call clear_lower
        call find_cursor
        ld hl,(E_LINE)
        call list_text
        jp c,take_key
        ld hl,DF_SZ
        ld a,(hl)
        cp ROWS
        jp nc,take_key
        inc (hl)
        jr redraw_try

; Waits for a key, and acts on it.
; @chunk
take_key:
        call find_cursor
        call forget_key
        ld hl,(CH_ADD)
        ld (X_PTR),hl           ; where a watcher looks for a syntax fault
watch_key_wait:
        ld (iy+CH_ADD+1-SYSVARS),0      ; the syntax marker is shown only once
take_key_wait:
        bit SLOW_ACTIVE,(iy+CDFLAG-SYSVARS)
        call z,next_frame
        ld bc,(LAST_K)          ; read first: a frame may come between the two
        bit KEY_READY,(iy+CDFLAG-SYSVARS)
        jr z,take_key_wait
watch_key_taken:
        call key_number
        jr nc,take_key
        call key_in_mode
        ld b,a
        call find_cursor
        jp obey_key

; Works out what a key stands for under the cursor that is showing.
; In: DE = the key's number, HL = its place in key_codes.
; Out: A = the code, C = MODE.
; @chunk
key_in_mode:
        ld c,(iy+MODE-SYSVARS)
        ld a,c
        or a
        jr nz,key_in_mode_special
        ld a,(hl)
        bit L_MODE,(iy+FLAGS-SYSVARS)
        ret nz
        call is_letter
        ret nc
        add a,$C0               ; the keyword on that letter's key
        ret
key_in_mode_special:
        dec a
        ld a,e
        jr nz,key_in_mode_graphics
        ld e,function_codes-key_codes
        cp KEY_COUNT+1
        jr c,key_in_mode_table
        ld e,function_codes-key_codes-KEY_COUNT ; SHIFT makes no difference
key_in_mode_table:
        add hl,de
        ld a,(hl)
        ret
key_in_mode_graphics:
        ld a,(hl)
        cp NEWLINE
        ld a,KEY_PLAIN
        ret z
        ld e,graphic_codes-key_codes-KEY_COUNT-4
        bit 6,(hl)
        jr nz,key_in_mode_table
        ld a,(hl)
        or $80
        ret

; In: B = the key's code, C = MODE, HL = the cursor.
; @chunk
obey_key:
        res 0,(iy+MODE-SYSVARS) ; F mode lasts for one key
        ld a,b
        sub KEY_UP+2
        jr z,obey_key_left
        cp -2
        jp nc,move_program_cursor
        dec a
        jr z,obey_key_right
        dec a
        jr z,obey_key_graphics
        dec a
        jp z,edit_key
        dec a
        jp z,submit
        dec a
        jr z,obey_key_rubout
        dec a                   ; 0 for KEY_PLAIN, F_MODE for KEY_FUNCTION
        cp 2
        jr c,obey_key_mode
        ld a,b
        call insert_byte
        jp redraw
obey_key_graphics:
        ld a,G_MODE
obey_key_mode:
        inc c
        dec c
        jr z,obey_key_set_mode
        xor a                   ; from F or G mode, all three go back
obey_key_set_mode:
        ld (MODE),a
        jp redraw
obey_key_rubout:
        call before_cursor
        call nz,delete_byte
        jp redraw
obey_key_right:
        ld d,h
        ld e,l
        inc hl
        ld a,(hl)
        cp NEWLINE
        jr obey_key_swap
obey_key_left:
        call before_cursor
obey_key_swap:
        jp z,redraw
        ld a,(hl)
        ld (de),a
        ld (hl),CURSOR
        jp redraw

; In: HL = the cursor. Out: DE = the cursor, HL one less; Z if it starts the line.
; @chunk
before_cursor:
        ex de,hl
        ld hl,(E_LINE)
        call compare
        ld h,d
        ld l,e
        dec hl
        ret

; Deletes the byte at HL.
; @chunk
delete_byte:
        ld bc,1
        jp close_gap

; In: A = -2 for up, -1 for down.
; @chunk
move_program_cursor:
        bit IN_INPUT,(iy+FLAGX-SYSVARS)
        jp nz,redraw
        ld hl,(E_PPC)
        rrca
        jr nc,move_program_cursor_up
        inc hl
move_program_cursor_up:
        push af
        call find_line
        pop af
        jr c,move_program_cursor_set
        ex de,hl
move_program_cursor_set:
        call line_number
        jp nc,auto_list
        ld (E_PPC),hl
        jp auto_list

; EDIT: throws the edit line away and, except in INPUT, brings line E_PPC down.
; If memory is short, the listing makes way for it.
; @chunk
edit_key:
        call clear_lower
        call new_line
        bit IN_INPUT,(iy+FLAGX-SYSVARS)
        call nz,shrink_lower
        jp nz,redraw
        call fetch_line
        jp c,redraw
        call shrink_lower
        call do_cls
        call fetch_line
        jp redraw

; Copies line E_PPC in after the cursor, then prints its number over the cursor
; and the head of the line, whose last byte becomes the cursor. Out: carry set.
; @chunk
fetch_line:
        ld hl,(E_PPC)
        call find_line
        bit 6,(hl)
        scf
        jp nz,shrink_lower
        push hl
        call skip_item
        dec bc
        ld hl,(E_LINE)
        ld (DF_CC),hl
        inc hl
        call open_keep
        ex de,hl
        pop hl
        push de
        ldir
        pop hl
        ld d,(hl)
        ld (hl),c               ; so that none of these passes for a NEWLINE
        inc hl
        ld e,(hl)
        ld (hl),c
        inc hl
        ld (hl),c
        inc hl
        ld (hl),CURSOR
        ld l,h
        ld (S_POSN),hl          ; a position far from any edge
        ex de,hl
        call put_line_number
        scf
        ret
