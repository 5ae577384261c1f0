; Expressions, by recursive descent over the operators' priorities. A value is
; in HL, with its type in C: a number, or the address of a string's first
; character. While syntax is being checked only the type means anything.

TYPE_STRING     equ $FF         ; and a number's type is 0

; Priorities. Those of the binary operators are tags in their table.
BINDS_OR        equ $20
BINDS_AND       equ $40
BINDS_NOT       equ $50
BINDS_COMPARE   equ $60
BINDS_SUM       equ $80
BINDS_OVER      equ $A0
BINDS_TIMES     equ $C0         ; tighter than division, so 7/2*2 is 1
BINDS_NEGATE    equ $D0
BINDS_POWER     equ $E0

OPERAND_STACK   equ 8           ; bytes of stack that one level may take

; @chunk
operators:
        dw op_subtract+BINDS_SUM*TAG
        dw op_add+BINDS_SUM*TAG
        dw op_multiply+BINDS_TIMES*TAG
        dw op_divide+BINDS_OVER*TAG
        dw op_and+BINDS_AND*TAG
        dw op_or+BINDS_OR*TAG
        dw op_power+BINDS_POWER*TAG
        dw op_equal+BINDS_COMPARE*TAG
        dw op_greater+BINDS_COMPARE*TAG
        dw op_less+BINDS_COMPARE*TAG

; Out: HL = the value of a numeric expression.
; @chunk
numeric:
        call expression
must_be_numeric:
        inc c
        dec c
        ret z
        jp bad_syntax

; The same as expression, for one between brackets.
; @chunk
bracketed:
        expect TOKEN_OPEN
        call expression
        expect TOKEN_CLOSE
        ret

; Out: HL = the value, C = its type.
; @chunk
expression:
        ld b,0
; In: B = the lowest priority of operator to take.
expression_above:
        ld hl,(DF_END)
        ld de,OPERAND_STACK
        add hl,de
        sbc hl,sp
        jp nc,report_no_room
        look
        ld c,0
        sub TOKEN_MINUS
        jr z,expression_negate
        inc a
        jr z,expression_not
        push bc
        ld a,(de)
        call is_letter
        ld a,(de)
        jr c,operand_named
        cp TOKEN_OPEN
        jr z,operand_bracketed
        dec a
        jr z,operand_quoted
        call is_in_name
        jp nc,bad_syntax
        call read_number
        bit 7,h
        jp nz,bad_syntax
        jp operand_done

operand_quoted:
        ld h,d
        ld l,e
        inc hl
        dec c
operand_quoted_next:
        call step
        ld a,(de)
        cp NEWLINE
        jp z,bad_syntax
        dec a
        jr nz,operand_quoted_next
        call step
        jp operand_done

operand_bracketed:
        call bracketed
        jp operand_done

operand_named:
        call read_name
        jp c,operand_function
        call variable_value
; In: the lowest priority on the stack.
operand_done:
        pop af
        ld b,a
        look
        sub TOKEN_MINUS
        cp TOKEN_LIST-TOKEN_MINUS
        ret nc
        push hl
        ld hl,operators
        call table_entry
        pop hl
        cp b
        ret c
        cp BINDS_COMPARE
        call nz,must_be_numeric
; In: HL, C = the left operand, DE = the operator's routine, A = its priority.
expression_operate:
        push bc
        push de
        push hl
        inc a
        push af
        look
        call step
        pop bc
        call expression_above
        ld a,c
        pop de
        pop bc
        ex (sp),hl
        cp l
        ex (sp),hl
        jp nz,bad_syntax
        call apply
        ld c,0
        jp operand_done

; -X is 0-X, and NOT X is -1-X.
expression_not:
        ld a,BINDS_NOT
        ld hl,-1
        jr expression_prefix
expression_negate:
        ld h,a
        ld l,a
        ld a,BINDS_NEGATE
expression_prefix:
        ld de,op_subtract
        jp expression_operate

; Goes to the routine at BC, unless syntax is only being checked.
; @chunk
apply:
        call when_running
        push bc
        ret
