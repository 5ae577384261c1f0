; Tokens: their spellings, and the spaces that go around them.

LAST            equ $80         ; marks the last character of a name

_A equ $26
_B equ $27
_C equ $28
_D equ $29
_E equ $2A
_F equ $2B
_G equ $2C
_H equ $2D
_I equ $2E
_J equ $2F
_K equ $30
_L equ $31
_M equ $32
_N equ $33
_O equ $34
_P equ $35
_Q equ $36
_R equ $37
_S equ $38
_T equ $39
_U equ $3A
_V equ $3B
_W equ $3C
_X equ $3D
_Y equ $3E
_Z equ $3F

; As put_code, for a listing, where a keyword needs a space after any character.
; @chunk
list_code:
        and a
        jr z,put_code
        cp FIRST_TOKEN
        jr nc,put_code
        ld (UNSPACED),a
; Prints the code in A, spelling out a token. A code that has no spelling is "?".
; A keyword has a space after it, and one before it if UNSPACED is set.
; Keeps C, DE, HL.
put_code:
        cp FIRST_TOKEN
        jp c,put_or_fail
        push hl
        ld hl,spellings
        cp TOKEN_QUOTE
        jr c,put_token_found
        cpl
        ld b,a
        inc b
        jr put_token_count
put_token_skip:
        call skip_name
put_token_count:
        djnz put_token_skip
put_token_found:
        ld a,(hl)
        call is_letter
        sbc a,a
        and (iy+UNSPACED-SYSVARS)
        ld a,0
        call nz,put_or_fail
put_token_letter:
        ld a,(hl)
        and LAST-1
        emit
        cp (hl)
        inc hl
        jr z,put_token_letter
        pop hl
        ld (UNSPACED),a
        cp CODE_A
        ret c
; Prints a space that will also do for a keyword that follows.
put_space:
        xor a
        ld (UNSPACED),a
        emit
        ret

; Steps HL past the next byte that is marked LAST. Keeps A, BC, DE.
; @chunk
skip_name:
        bit 7,(hl)
        inc hl
        jr z,skip_name
        ret

; From the highest code down.
; @chunk
spellings:
        db $0F+LAST                         ; $FF ?
        db _R,_E,_M+LAST                    ; $FE
        db _C,_L,_E,_A,_R+LAST              ; $FD
        db _L,_O,_A,_D+LAST                 ; $FC
        db _G,_O,0,_S,_U,_B+LAST            ; $FB
        db _I,_F+LAST                       ; $FA
        db _C,_O,_N,_T,_I,_N,_U,_E+LAST     ; $F9
        db _S,_T,_O,_P+LAST                 ; $F8
        db _R,_U,_N+LAST                    ; $F7
        db _N,_E,_W+LAST                    ; $F6
        db $0F+LAST                         ; $F5 ?
        db _P,_R,_I,_N,_T+LAST              ; $F4
        db _N,_E,_X,_T+LAST                 ; $F3
        db $0F+LAST                         ; $F2 ?
        db $0F+LAST                         ; $F1 ?
        db _L,_E,_T+LAST                    ; $F0
        db _R,_A,_N,_D,_O,_M,_I,_S,_E+LAST  ; $EF
        db _I,_N,_P,_U,_T+LAST              ; $EE
        db _P,_O,_K,_E+LAST                 ; $ED
        db _G,_O,0,_T,_O+LAST               ; $EC
        db _F,_O,_R+LAST                    ; $EB
        db _S,_A,_V,_E+LAST                 ; $EA
        db _D,_I,_M+LAST                    ; $E9
        db _C,_L,_S+LAST                    ; $E8
        db _R,_E,_T,_U,_R,_N+LAST           ; $E7
        db _L,_I,_S,_T+LAST                 ; $E6
        db $18+LAST                         ; $E5 <
        db $17+LAST                         ; $E4 >
        db $16+LAST                         ; $E3 =
        db $14,$14+LAST                     ; $E2 **
        db _O,_R+LAST                       ; $E1
        db _A,_N,_D+LAST                    ; $E0
        db $15+LAST                         ; $DF /
        db $14+LAST                         ; $DE *
        db $13+LAST                         ; $DD +
        db $12+LAST                         ; $DC -
        db _N,_O,_T+LAST                    ; $DB
        db $10+LAST                         ; $DA (
        db $11+LAST                         ; $D9 )
        db $1A+LAST                         ; $D8 ,
        db $19+LAST                         ; $D7 ;
        db _T,_O+LAST                       ; $D6
        db _T,_H,_E,_N+LAST                 ; $D5
        db $01+LAST                         ; $D4 "
