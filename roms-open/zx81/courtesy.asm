; Entry points that real programs call, and that this ROM has no use for itself.

; Stores B, C, E and D downward from HL, as 1K ZX Chess expects.
; Out: HL = the address of the last. Keeps AF, BC, DE.
; @chunk
; @pin $0724
store_downward:
        ld (hl),b
        dec hl
        ld (hl),c
        dec hl
        ld (hl),e
        dec hl
        ld (hl),d
        ret

; Out: HL = HL * DE, A = 0. Keeps BC, DE. Report 4 if that overflows.
; @chunk
; @pin $1305
multiply_words:
        push bc
        push de
        ld b,h
        ld c,l
        ld hl,0
        call multiply_add
        pop de
        pop bc
        ret

; Where a program that runs BASIC lines itself goes on BREAK.
; @chunk
; @pin $06A5
break_between_lines:
        rst $08
        db $0D-1
