; The keyboard: scanning it, numbering its keys, and what each key stands for.

KEY_COUNT       equ 39          ; SHIFT aside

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
        ld bc,$FE00+PORT_KEYS
        ld hl,$FFE1             ; L = the bits to ignore: SHIFT too, at first
scan_keys_row:
        in a,(c)
        or l
        cp $FF
        ccf
        rr d
        and h
        ld h,a
        ld l,$E0
        jr scan_keys_next       ; 12 T
scan_keys_next:
        rlc b
        jr c,scan_keys_row
        ld l,d
        in a,(c)
        rrca
        rl h
        and $20                 ; the strap: set for 50 Hz
        neg
        sbc a,a
        and 55 xor 31
        xor 31
        ld (MARGIN),a
        ret

; In: BC = a scan with a key down.
; Out: carry set, A = DE = the key's number (1-39, or 40-78 with SHIFT) and
; HL = its place in key_codes; or carry clear if several keys are down.
; @chunk
; @pin $07BD
key_number:
        ld a,-6
        sra b
        jr c,key_number_row
        ld a,KEY_COUNT-6
key_number_row:
        add a,5
        scf
        rr c
        jr c,key_number_row
key_number_column:
        inc a
        sra b
        jr c,key_number_column
        ld e,a
        ld d,0
        ld hl,key_codes-1
        add hl,de
        ld a,c
        and b                   ; all ones, unless another key is down
        add a,1
        ld a,e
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
        db     $3F,$3D,$28,$3B  ; Z X C V
        db $26,$38,$29,$2B,$2C  ; A S D F G
        db $36,$3C,$2A,$37,$39  ; Q W E R T
        db $1D,$1E,$1F,$20,$21  ; 1 2 3 4 5
        db $1C,$25,$24,$23,$22  ; 0 9 8 7 6
        db $35,$34,$2E,$3A,$3E  ; P O I U Y
        db $76,$31,$30,$2F,$2D  ; NEWLINE L K J H
        db $00,$1B,$32,$33,$27  ; SPACE . M N B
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
