; Bytes on tape, high bit first. A 0 is a burst of four pulses and a 1 of nine,
; each about 490 T high and 490 T low, and 4,400 T of silence end the bit.

; Sends the byte at HL, or jumps to `broken` on BREAK. `rest` is the count of
; 13 T waits that make a low up to its length after the ROM's own break_test.
; Keeps HL.
send_byte macro rest,broken
        ld d,8
        ld e,(hl)
save_byte_bit:
        ld c,9
        rlc e
        jr c,save_byte_pulse
        ld c,4
save_byte_pulse:
        ld b,35
        out (PORT_SYNC_OFF),a
        ld a,(hl)               ; 7 T
        djnz $
        call break_test         ; whose port read brings the signal low
        jp nc,broken
        ld b,rest
        djnz $
        nop
        dec c
        jr nz,save_byte_pulse
save_byte_gap:
        nop
        djnz save_byte_gap
        dec d
        jr nz,save_byte_bit
        endm

; Reads a byte by counting the pulses in each burst.
; Out: carry set and C = the byte; or carry clear after 5 ms of silence, or on
; BREAK. Keeps DE, HL.
; @chunk
load_byte:
        ld c,1                  ; a marker, for the eight bits to push out
load_byte_bit:
        ld b,255
load_byte_listen:
        ld a,$7F
        in a,(PORT_KEYS)
        out (PORT_SYNC_OFF),a   ; which draws the stripes
        rlca
        jr c,load_byte_burst
        bit 1,a
        ret z
        djnz load_byte_listen
        ret
load_byte_burst:
        push de
        ld e,0
load_byte_high:
        in a,(PORT_KEYS)
        rlca
        jr c,load_byte_high
        inc e
        ld b,38                 ; a burst is over after 0.4 ms of quiet
load_byte_low:
        in a,(PORT_KEYS)
        rlca
        jr c,load_byte_high
        djnz load_byte_low
        ld a,e
        pop de
        cp 3
        jr c,load_byte_bit      ; a click
        add a,-7
        rl c
        jr nc,load_byte_bit
        ret
