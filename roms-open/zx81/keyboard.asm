; The keyboard: scanning it, numbering its keys, and what each key stands for.

; @use common/keys.asm

; Codes of the keys that edit.
KEY_UP          equ $70         ; then down, left, right, GRAPHICS, EDIT, NEWLINE, RUBOUT
KEY_PLAIN       equ $78         ; leaves F or G mode
KEY_FUNCTION    equ $79

; Reads the keyboard and the 50/60 Hz strap, always in 755 T.
; Out: L has bit n low if half-row n has a key down other than SHIFT; H has
; bits 1-5 low for the columns and bit 0 low for SHIFT; A = MARGIN; BC = $FEFE;
; carry clear. Keeps E.
; @chunk at $02BB exact
; @pin $02BB
scan_keys:
        scan_matrix
        ld (MARGIN),a
        ret

; In: BC = a scan with a key down.
; Out: carry set, A = DE = the key's number (1-39, or 40-78 with SHIFT) and
; HL = its place in key_codes; or carry clear if several keys are down.
; @chunk
; @pin $07BD
key_number:
        number_key
        ret

; Out: carry set and A = its code if just one key is down.
; @chunk
inkey:
        call scan_keys
        ld b,h
        ld c,l
        inc l
        call nz,key_number
        ld a,(hl)
        ret

; Programs read these tables, so their places are fixed. Keys are in the order
; of their numbers: a half-row to a line, each from the edge of the keyboard in.
; @chunk at $007E exact
key_codes:
        plain_key_codes
; With SHIFT.
        db     $0E,$19,$0F,$18  ; : ; ? /
        db $E3,$E1,$E4,$E5,$E2  ; STOP LPRINT SLOW FAST LLIST
        db $C0,$D9,$E0,$DB,$DD  ; "" OR STEP <= <>
        db $75,$DA,$DE,$DF,$72  ; EDIT AND THEN TO left
        db $77,$74,$73,$70,$71  ; RUBOUT GRAPHICS right up down
        db $0B,$11,$10,$0D,$DC  ; " ) ( $ >=
        db $79,$14,$15,$16,$D8  ; FUNCTION = + - **
        db $0C,$1A,$12,$13,$17  ; pound , > < *
function_codes:
        db     $CD,$CE,$C1,$78  ; LN EXP AT
        db $CA,$CB,$CC,$D1,$D2  ; ASN ACS ATN SGN ABS
        db $C7,$C8,$C9,$CF,$40  ; SIN COS TAN INT RND
        db $78,$78,$78,$78,$78
        db $78,$78,$78,$78,$78
        db $C2,$D3,$C4,$D6,$D5  ; TAB PEEK CODE CHR$ STR$
        db $78,$D4,$C6,$C5,$D0  ;     USR LEN VAL SQR
        db $78,$78,$42,$D7,$41  ;     PI NOT INKEY$
; With SHIFT in G mode, from A to H: for the keys that have no symbol to invert.
graphic_codes:
        db $08,$0A,$09,$8A,$89
        db $81,$82,$07,$84,$06
        db $01,$02,$87,$04,$05
        db $77,$78,$85,$03,$83
        db $8B,$91,$90,$8D,$86
        db $78,$92,$95,$96,$88
