; The eight functions, whose names are typed letter by letter.
; Each takes its argument in HL and gives its result there.

FUNCTION_COUNT  equ 8
TAKES_STRING    equ $80
GIVES_STRING    equ $40
LONGEST_NUMBER  equ 7           ; -32768 and a QUOTE
RND_MULTIPLIER  equ 77

; @chunk
functions:
        db _R,_N,_D+LAST
        dw fn_rnd
        db _P,_E,_E,_K+LAST
        dw fn_peek
        db _C,_H,_R,CODE_DOLLAR+LAST
        dw fn_chr+GIVES_STRING*TAG
        db _A,_B,_S+LAST
        dw fn_abs
        db _T,_L,CODE_DOLLAR+LAST
        dw fn_tail+(TAKES_STRING+GIVES_STRING)*TAG
        db _C,_O,_D,_E+LAST
        dw fn_peek+TAKES_STRING*TAG
        db _S,_T,_R,CODE_DOLLAR+LAST
        dw fn_str+GIVES_STRING*TAG
        db _U,_S,_R+LAST
        dw watch_usr

; Part of expression. In: HL = the second character of the name.
; @chunk
operand_function:
        dec hl
        ld de,functions
        ex de,hl
        ld b,FUNCTION_COUNT
function_try:
        push de
        push hl
        call match_name
        pop hl
        ld c,a
        call skip_name
        ld a,(de)
        xor TOKEN_OPEN
        or c
        jr z,function_found
        pop de
        inc hl
        inc hl
        djnz function_try
        ex de,hl
        jp bad_syntax_at_hl
function_found:
        pop af
        call read_from_de
        call table_word
        push af
        push de
        call bracketed
        ld a,c
        pop bc
        pop de
        xor d
        jp m,bad_syntax
        push de
        call apply
        bit 7,(iy+ERR_NR-SYSVARS)  ; machine code may have set a report
        jp z,unwind
        pop af
        add a,a
        add a,a
        sbc a,a
        ld c,a
        jp operand_done

; PEEK, and CODE too.
; @chunk
fn_peek:
        ld l,(hl)
        ld h,0
        ret

; TL$.
; @chunk
fn_tail:
        ld a,(hl)
        dec a
        ret z
        inc hl
        ret

; USR.
; @chunk
watch_usr:
        jp (hl)

; CHR$ and STR$ print their results into the workspace.
; @chunk
fn_chr:
        ld de,put_low_byte
        jr print_to_string
fn_str:
        ld de,put_number
print_to_string:
        push de
        exx
        ld hl,(D_FILE)
        ld bc,LONGEST_NUMBER
        ld a,IN_WORKSPACE
        call open_gap
        ex (sp),hl
        pop de
        push de
        push hl
        ld bc,2*256+ROW_START
        exx
        pop bc
        call apply
        ld a,QUOTE
        rst $10
        pop hl
        ret

; @chunk
put_low_byte:
        ld a,l
        emit
        ret

; RND. SEED is multiplied by 77 modulo 65537, except that 0 becomes -77, and the
; result is 1 + SEED * HL / 65536.
; @chunk
fn_rnd:
        push hl
        ld hl,(SEED)
        ld bc,RND_MULTIPLIER
        ld a,h
        or l
        ld de,RND_MULTIPLIER+1
        jr z,fn_rnd_reduce
        ex de,hl
        call product
fn_rnd_reduce:
        and a
        sbc hl,de               ; since 65536 is -1
        ld c,b
        adc hl,bc
        ld (SEED),hl
        ex de,hl
        pop bc
        call product
        inc de
        ex de,hl
        ret
