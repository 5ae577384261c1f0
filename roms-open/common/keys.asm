; The keyboard, which is wired alike in both machines. These are macros, since
; each ROM needs them at its own addresses and between its own timed code.

KEY_COUNT       equ 39          ; SHIFT aside

; Reads the keyboard and the 50/60 Hz strap, always in 732 T.
; Out: L has bit n low if half-row n has a key down other than SHIFT; H has
; bits 1-5 low for the columns and bit 0 low for SHIFT; A = 55, or 31 at 60 Hz;
; BC = $FEFE; carry clear. Keeps E.
scan_matrix macro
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
        endm

; Stores the scan in HL as LAST_K. Out: A = 0 and Z set if it has a key, agrees
; with the last one and DEBOUNCE has run down; BC = the last one; E = $FF if
; that had no key, else 0.
compare_scans macro
        ld bc,(LAST_K)
        ld a,$FE
        cp c
        ld (LAST_K),hl
        sbc a,a
        ld e,a
        ld a,(DEBOUNCE)
        or e
        sbc hl,bc
        or h
        or l
        endm

; Winds DEBOUNCE up while a key is down, and lets it run down in four frames.
; In: E as compare_scans leaves it.
count_debounce macro
        ld hl,DEBOUNCE
        ld a,e
        cpl
        srl (hl)
        or (hl)
        and $0F
        ld (hl),a
        endm

; In: BC = a scan with a key down.
; Out: carry set, A = DE = the key's number (1-39, or 40-78 with SHIFT) and
; HL = its place in key_codes; or carry clear if several keys are down.
number_key macro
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
        endm

; The keys in the order of their numbers: a half-row to a line, each from the
; edge of the keyboard in.
plain_key_codes macro
        db     $3F,$3D,$28,$3B  ; Z X C V
        db $26,$38,$29,$2B,$2C  ; A S D F G
        db $36,$3C,$2A,$37,$39  ; Q W E R T
        db $1D,$1E,$1F,$20,$21  ; 1 2 3 4 5
        db $1C,$25,$24,$23,$22  ; 0 9 8 7 6
        db $35,$34,$2E,$3A,$3E  ; P O I U Y
        db $76,$31,$30,$2F,$2D  ; NEWLINE L K J H
        db $00,$1B,$32,$33,$27  ; SPACE . M N B
        endm
