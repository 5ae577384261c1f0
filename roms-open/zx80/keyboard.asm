; The keyboard: what each key stands for, and BREAK.
; @use common/keys.asm

KEY_UP          equ $70         ; then down, left, right, HOME, EDIT, NEWLINE, RUBOUT
LETTER_TO_KEYWORD equ $C0

; In: BC = a scan with a key down.
; Out: carry set and A = its code, which at the K cursor is a letter's keyword;
; or carry clear if several keys are down.
; @chunk
key_code:
        number_key
        ret nc
        ld a,(hl)
        call is_letter
        ld a,(hl)
        ccf
        ret c
        bit L_MODE,(iy+FLAGS-SYSVARS)
        jr nz,key_code_done
        add a,LETTER_TO_KEYWORD
key_code_done:
        scf
        ret

; Out: carry clear if SPACE, which is BREAK, is down. Keeps BC, DE, HL.
; @chunk exact
break_test:
        ld a,$7F
        in a,(PORT_KEYS)
        rrca
        ret

; Programs read this table.
; @chunk at $006C exact
key_codes:
        plain_key_codes
; With SHIFT.
        db     $0E,$D7,$0F,$DF  ; : ; ? /
        db $09,$08,$06,$07,$0B  ; graphics
        db $02,$03,$04,$05,$0A
        db $DB,$E0,$D5,$D6,$72  ; NOT AND THEN TO left
        db $77,$74,$73,$70,$71  ; RUBOUT HOME right up down
        db $DE,$D9,$DA,$0D,$01  ; * ) ( $ "
        db $75,$E3,$DD,$DC,$E2  ; EDIT = + - **
        db $0C,$D8,$E4,$E5,$E1  ; pound , > < OR
