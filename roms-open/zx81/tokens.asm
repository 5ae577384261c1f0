; Keywords: their spellings, and the spaces that go around them.

QUOTE_IMAGE     equ $C0

; Finds a token's spelling. A code that has none is spelt "?".
; In: A = the token. Out: BC = its text, carry set if a space goes before it.
; Keeps DE, HL.
; @chunk
; @pin $0975
spelling:
        push hl
        ld hl,spellings
        ld c,a
        cp $43                  ; RND, INKEY$ and PI come last
        jr c,spelling_skip
        sub $C0
        jr c,spelling_found
spelling_skip:
        bit 7,(hl)
        inc hl
        jr z,spelling_skip
        dec a
        jp p,spelling_skip
spelling_found:
        ld a,$D8                ; functions, up to here, take no space
        cp c
        ld b,h
        ld c,l
        pop hl
        ret nc
        ld a,(bc)
        add a,-CODE_A         ; nor do symbols
        ret

; Prints any code in A, spelling out a token. Keeps DE, HL.
; @chunk
put_code:
        bit 6,a
        jp z,put_char
        push hl
        ld h,a
        call spelling
        sbc a,a
        cpl
        or (iy+FLAGS-SYSVARS)
        and 1<<NO_SPACE
        call z,put_unnoted
put_code_letter:
        ld a,(bc)
        ld l,a
        res 7,a
        rst $10
        inc bc
        cp l
        jr z,put_code_letter
        add hl,hl
        pop hl
        ret nc                  ; no space after RND, INKEY$ or PI
        cp CODE_A               ; but after all else that ends in a letter
        jr nc,put_gap
        cp CODE_DOLLAR          ; and STR$ and CHR$
        ret nz
; Prints a space that will also do for a keyword that follows.
put_gap:
        xor a
; Prints A, after which a keyword needs no space.
put_parting:
        set NO_SPACE,(iy+FLAGS-SYSVARS)
        jp put_unnoted

; Each spelling has bit 7 set in its last character. Programs read this table.
; @chunk at $0111 exact
spellings:
        db $8F                      ; ?
        db $0B,$8B                  ; $C0 quote image
        db $26,$B9                  ; $C1 AT
        db $39,$26,$A7              ; $C2 TAB
        db $8F                      ; $C3 ?
        db $28,$34,$29,$AA          ; $C4 CODE
        db $3B,$26,$B1              ; $C5 VAL
        db $31,$2A,$B3              ; $C6 LEN
        db $38,$2E,$B3              ; $C7 SIN
        db $28,$34,$B8              ; $C8 COS
        db $39,$26,$B3              ; $C9 TAN
        db $26,$38,$B3              ; $CA ASN
        db $26,$28,$B8              ; $CB ACS
        db $26,$39,$B3              ; $CC ATN
        db $31,$B3                  ; $CD LN
        db $2A,$3D,$B5              ; $CE EXP
        db $2E,$33,$B9              ; $CF INT
        db $38,$36,$B7              ; $D0 SQR
        db $38,$2C,$B3              ; $D1 SGN
        db $26,$27,$B8              ; $D2 ABS
        db $35,$2A,$2A,$B0          ; $D3 PEEK
        db $3A,$38,$B7              ; $D4 USR
        db $38,$39,$37,$8D          ; $D5 STR$
        db $28,$2D,$37,$8D          ; $D6 CHR$
        db $33,$34,$B9              ; $D7 NOT
        db $17,$97                  ; $D8 **
        db $34,$B7                  ; $D9 OR
        db $26,$33,$A9              ; $DA AND
        db $13,$94                  ; $DB <=
        db $12,$94                  ; $DC >=
        db $13,$92                  ; $DD <>
        db $39,$2D,$2A,$B3          ; $DE THEN
        db $39,$B4                  ; $DF TO
        db $38,$39,$2A,$B5          ; $E0 STEP
        db $31,$35,$37,$2E,$33,$B9  ; $E1 LPRINT
        db $31,$31,$2E,$38,$B9      ; $E2 LLIST
        db $38,$39,$34,$B5          ; $E3 STOP
        db $38,$31,$34,$BC          ; $E4 SLOW
        db $2B,$26,$38,$B9          ; $E5 FAST
        db $33,$2A,$BC              ; $E6 NEW
        db $38,$28,$37,$34,$31,$B1  ; $E7 SCROLL
        db $28,$34,$33,$B9          ; $E8 CONT
        db $29,$2E,$B2              ; $E9 DIM
        db $37,$2A,$B2              ; $EA REM
        db $2B,$34,$B7              ; $EB FOR
        db $2C,$34,$39,$B4          ; $EC GOTO
        db $2C,$34,$38,$3A,$A7      ; $ED GOSUB
        db $2E,$33,$35,$3A,$B9      ; $EE INPUT
        db $31,$34,$26,$A9          ; $EF LOAD
        db $31,$2E,$38,$B9          ; $F0 LIST
        db $31,$2A,$B9              ; $F1 LET
        db $35,$26,$3A,$38,$AA      ; $F2 PAUSE
        db $33,$2A,$3D,$B9          ; $F3 NEXT
        db $35,$34,$30,$AA          ; $F4 POKE
        db $35,$37,$2E,$33,$B9      ; $F5 PRINT
        db $35,$31,$34,$B9          ; $F6 PLOT
        db $37,$3A,$B3              ; $F7 RUN
        db $38,$26,$3B,$AA          ; $F8 SAVE
        db $37,$26,$33,$A9          ; $F9 RAND
        db $2E,$AB                  ; $FA IF
        db $28,$31,$B8              ; $FB CLS
        db $3A,$33,$35,$31,$34,$B9  ; $FC UNPLOT
        db $28,$31,$2A,$26,$B7      ; $FD CLEAR
        db $37,$2A,$39,$3A,$37,$B3  ; $FE RETURN
        db $28,$34,$35,$BE          ; $FF COPY
        db $37,$33,$A9              ; $40 RND
        db $2E,$33,$30,$2A,$3E,$8D  ; $41 INKEY$
        db $35,$AE                  ; $42 PI
