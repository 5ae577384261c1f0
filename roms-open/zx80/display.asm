; The picture, which is on only while the machine waits for a key. A frame is
;
;   VSYNC and keyboard (1,253 T) -> top margin -> 24 rows -> bottom margin
;
; and takes 64,167 T, or 54,231 T at 60 Hz. A margin is one empty row, MARGIN
; lines high. Flicker-free games copy these times, so not a T-state may move.
; @use common/rows.asm

; Shows frames until a key is pressed, after all have been let go. It returns
; in VSYNC. Out: BC = the scan. Keeps the alternate registers.
; @chunk
await_key:
        ld (iy+DEBOUNCE-SYSVARS),$FF
        jp vsync

; @chunk exact
frame_bottom:
        dec hl                  ; back to the last NEWLINE
        inc b
        ld c,(iy+MARGIN-SYSVARS)
        dec c
        ld a,$F3
        push af                 ; 21 T
        pop af
        call run_rows
        ld b,11                 ; 145 T
frame_wait:
        djnz frame_wait
vsync:
        scan_matrix
        inc a
        ld (MARGIN),a
        compare_scans
        ret z
        count_debounce
        ld hl,(FRAMES)
        inc hl
        ld (FRAMES),hl
        ld a,i                  ; 323 T more
        ld b,24
vsync_wait:
        djnz vsync_wait
        jp vsync_end

; Ends VSYNC and goes on as await_key does. In: MARGIN set for the first frame.
; @chunk at $0196 exact
; @pin $0196
vsync_end:
        out (PORT_SYNC_OFF),a
        ld hl,(D_FILE)
        ld b,25                 ; the leading NEWLINE is the top margin
        set 7,h
        ld a,$EC
        call run_margin_and_rows
        jp frame_bottom

; As run_rows, with MARGIN lines in the first row.
; @chunk at $01AD exact
; @pin $01AD
run_margin_and_rows:
        ld c,(iy+MARGIN-SYSVARS)
; Shows B rows from HL (address + $8000), the first of C lines.
; In: A = R for the first line. Returns by way of scan_line.
; @pin $01B0
run_rows:
        start_rows
