; Catch: move the bat with 5 and 8 to catch the falling stars. For a 16K ZX81.
; It has one bug, which docs/guide.md finds.
;
;   pasmo catch.asm catch.p catch.sym

LAST_K  equ $4025               ; the keys down, from the display's last scan
FRAMES  equ $4034               ; counts down once a frame
KEY_5   equ $dff7
KEY_8   equ $f7ef

NEWLINE equ $76
STAR    equ $17
BAT     equ $83
ZERO    equ $1c
ROW     equ 33                  ; 32 characters and a NEWLINE

; The system variables, as SAVE records them.
        org $4009
        db 0
        dw 0,d_file,d_file+1,vars,0,e_line,line_2-1,0,e_line,e_line
        db 0
        dw $405d
        db 0,2
        dw 0,$ffff
        db 0,55
        dw line_2,0             ; NXTLIN: start at line 2
        db 0
        dw 0,0,0,$ffff,0
        db $bc,33,24,$40
        ds 32
        db NEWLINE
        ds 32

; 1 REM, with the machine code in it.
        db 0,1
        dw line_2-$-2
        db $ea

play:   call wait_frames
        call move_bat
        call move_star
        jr play

wait_frames:
        ld hl,FRAMES
        ld a,(hl)
        sub 3
waiting:
        cp (hl)
        jr nz,waiting
        ret

move_bat:
        ld hl,(bat)
        ld (hl),0
        ld de,KEY_5
        call is_down
        call z,go_left
        ld de,KEY_8
        call is_down
        call z,go_right
        ld (hl),BAT
        ld (bat),hl
        ret

go_left:
        dec hl
        ret

go_right:
        inc hl
        ld a,(hl)
        cp NEWLINE
        jr z,go_left
        ret

; Z if the scan is DE.
is_down:
        push hl
        ld hl,(LAST_K)
        and a
        sbc hl,de
        pop hl
        ret

move_star:
        ld hl,(star)
        ld (hl),0
        ld de,ROW
        add hl,de
        push hl
        ld de,bat_row
        sbc hl,de
        pop hl
        call nc,land_star
        ld (hl),STAR
        ld (star),hl
        ret

; Scores if the bat is at HL, and gives the next star's place in HL.
land_star:
        ld a,(hl)
        cp BAT
        jr nz,new_star
        ld a,(score)
        cp ZERO+9
        adc a,0
        ld (score),a
new_star:
        ld a,(column)
        add a,13
        and 31
        ld (column),a
        ld e,a
        ld d,0
        ld hl,sky
        add hl,de
        ret

bat:    dw bat_row+16
star:   dw sky+16
column: db 16
        db NEWLINE

; 2 RAND USR VAL "16514"
line_2: db 0,2
        dw d_file-$-2
        db $f9,$d4,$c5,$0b,$1d,$22,$21,$1d,$20,$0b,NEWLINE

d_file: db NEWLINE
        db $38,$28,$34,$37,$2a,0 ; SCORE
score:  db ZERO
        ds 25
        db NEWLINE
sky:    rept 21
        ds 32
        db NEWLINE
        endm
row_end equ $-1
bat_row:
        rept 2
        ds 32
        db NEWLINE
        endm
vars:   db $80
e_line:
