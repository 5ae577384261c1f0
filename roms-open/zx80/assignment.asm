; The statements that give variables their values: LET, INPUT, DIM, FOR and NEXT.

NEXT_PACE       equ 80

; LET.
; @chunk
do_let:
        call read_target
        expect TOKEN_EQUALS
; Assigns the expression at CH_ADD. In: what read_target gives.
assign:
        push hl
        push bc
        call expression
        ld e,c
        pop bc
        call type_of_tag
        cp e
        jp nz,bad_syntax
        call end_of_statement
        ex (sp),hl
        and a
        jp nz,assign_string
        call is_array
; In: a name, the value on the stack, Z if HL is the value's address already.
; Out: HL past the value.
assign_number:
        call nz,find_or_make
        pop de
        jp write_word

; In: a number's name. Out: HL = the address of its value.
; @chunk
find_or_make:
        call find_variable
        ret c
        ex de,hl
        ld a,c
        push bc
        ld c,b
        ld b,0
        inc bc
        inc bc
        call new_variable
        dec hl
        dec hl
        pop af
        and a
        ret z
        dec hl
        set 7,(hl)              ; LAST
        inc hl
        ret

; The new string goes at the end, and then the old one is removed.
; In: a name, and the string on the stack.
; @chunk
assign_string:
        call find_variable
        ld a,c
        ex (sp),hl
        push af
        ld d,h
        ld e,l
        call skip_string
        compare
        ex de,hl
        pop af
        push af
        call new_variable
        pop af
        pop hl
        ret nc
        push hl
        call skip_string
        ex de,hl
        pop hl
        dec hl
        jp close_in_variables

; INPUT notes where its variable is named, and hands over to the editor.
; @chunk
do_input:
        ld (DEST),de
        call check_target
        bit 7,(iy+PPC+1-SYSVARS)
        jp nz,report_input_as_command
        pop hl
        call read_name
        call type_of_tag
        push af
        cpl
        and 1<<INPUT_NUMERIC
        or (1<<IN_INPUT)+(1<<L_MODE)
        ld (FLAGX),a
        ld a,(S_POSN+1)
        inc a
        ld (DF_SZ),a
        ld hl,(E_LINE)
        ld a,NEWLINE
        call insert_at_hl
        pop af
        jr z,do_input_edit
        ld a,QUOTE
        call insert_at_hl
        call insert_at_hl
        inc hl
do_input_edit:
        jp place_cursor
check_target:
        bit RUNNING,(iy+FLAGS-SYSVARS)
        call z,read_target
        jp end_of_statement

; Checks or assigns the reply to an INPUT.
; @chunk
take_reply:
        ld de,(DEST)
        call read_from_de
        call read_target
        call read_edit_line
        jp assign

; DIM. An array of the same name stays, and hides the new one.
; @chunk
do_dim:
        call read_letter
        push bc
        call subscript
        call end_of_statement
        ld a,h
        and a
        jp nz,report_subscript
        pop bc
        push hl
        ld a,KIND_ARRAY-KIND_NUMBER
        add a,c
        inc hl
        add hl,hl
        ld b,h
        ld c,l
        inc bc
        call new_variable
        pop bc
        ld a,c
        inc c
do_dim_zero:
        dec hl
        ld (hl),b
        dec hl
        ld (hl),b
        dec c
        jr nz,do_dim_zero
        dec hl
        ld (hl),a
        ret

; FOR. The variable grows into a loop's where it stands.
; @chunk
do_for:
        call read_letter
        push bc
        expect TOKEN_EQUALS
        call numeric
        push hl
        expect TOKEN_TO
        call numeric_to_end
        pop de
        pop bc
        push hl
        push de
        call find_or_make
        pop de
        dec hl
        push hl
        bit 7,(hl)
        inc hl
        call write_word
        ld bc,4
        ld a,IN_VARIABLES
        call z,open_gap
        ex (sp),hl
        set 7,(hl)
        pop hl
        pop de
        call write_word
        ld de,(PPC)
        inc de
        jp write_word

; NEXT.
; @chunk
do_next:
        call read_letter
        call end_of_statement
        call find_or_report
        ld b,NEXT_PACE
        call linger
        dec hl
        bit 7,(hl)
        jp z,report_next_without_for
        inc hl
        push hl
        call read_word
        pop hl
        inc de
        call write_word
        push de
        call read_word
        ex (sp),hl
        ex de,hl
        call order_numbers
        pop hl
        ret c
        call read_word
        ex de,hl
        jp do_go_to
