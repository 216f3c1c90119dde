/* The interpreter's instructions, by the file that holds them. Each definition names its operands.
 */
#ifndef PW_LANG_BEAM_INTERPRETER_HANDLERS_H
#define PW_LANG_BEAM_INTERPRETER_HANDLERS_H

#include "lang/beam/code/module.h"

/* A longer select_value is followed by a sorted copy of its cases. */
enum { PW_BEAM_SHORT_SELECT = 8 };

/* do_calls.c */
pw_beam_instruction pw_beam_do_call, pw_beam_do_call_last, pw_beam_do_call_only,
    pw_beam_do_call_ext, pw_beam_do_call_ext_last, pw_beam_do_call_ext_only, pw_beam_do_call_fun,
    pw_beam_do_apply, pw_beam_do_apply_last, pw_beam_do_return, pw_beam_do_jump,
    pw_beam_do_allocate, pw_beam_do_deallocate, pw_beam_do_enter, pw_beam_do_resolve;

/* do_data.c */
pw_beam_instruction pw_beam_do_move, pw_beam_do_swap, pw_beam_do_clear, pw_beam_do_get_list,
    pw_beam_do_get_head, pw_beam_do_get_tail, pw_beam_do_put_list, pw_beam_do_get_element,
    pw_beam_do_set_element, pw_beam_do_put_tuple, pw_beam_do_update_record, pw_beam_do_make_fun,
    pw_beam_do_put_map, pw_beam_do_update_map, pw_beam_do_has_keys, pw_beam_do_get_values;

/* do_tests.c */
pw_beam_instruction pw_beam_do_is_less, pw_beam_do_is_at_least, pw_beam_do_is_equal,
    pw_beam_do_is_unequal, pw_beam_do_is_same, pw_beam_do_is_different, pw_beam_do_is_integer,
    pw_beam_do_is_float, pw_beam_do_is_number, pw_beam_do_is_atom, pw_beam_do_is_pid,
    pw_beam_do_is_reference, pw_beam_do_is_port, pw_beam_do_is_nil, pw_beam_do_is_binary,
    pw_beam_do_is_list, pw_beam_do_is_cons, pw_beam_do_is_tuple, pw_beam_do_has_arity,
    pw_beam_do_is_fun, pw_beam_do_is_boolean, pw_beam_do_is_fun_of_arity, pw_beam_do_is_bits,
    pw_beam_do_is_map, pw_beam_do_is_record, pw_beam_do_select_value, pw_beam_do_select_arity;

/* do_operators.c */
pw_beam_instruction pw_beam_do_bif, pw_beam_do_add, pw_beam_do_subtract, pw_beam_do_multiply,
    pw_beam_do_div, pw_beam_do_rem, pw_beam_do_band, pw_beam_do_bor, pw_beam_do_bxor,
    pw_beam_do_bsl, pw_beam_do_bsr, pw_beam_do_element, pw_beam_do_float_convert,
    pw_beam_do_float_add, pw_beam_do_float_subtract, pw_beam_do_float_multiply,
    pw_beam_do_float_divide, pw_beam_do_float_negate;

/* do_bits.c */
pw_beam_instruction pw_beam_do_build_bits, pw_beam_do_start_match, pw_beam_do_get_segment,
    pw_beam_do_skip_segment, pw_beam_do_match_literal, pw_beam_do_has_bits, pw_beam_do_has_exactly,
    pw_beam_do_get_rest, pw_beam_do_get_position, pw_beam_do_set_position;

/* do_exceptions.c */
pw_beam_instruction pw_beam_do_catch, pw_beam_do_try, pw_beam_do_try_end,
    pw_beam_do_function_clause, pw_beam_do_badmatch, pw_beam_do_if_clause, pw_beam_do_case_clause,
    pw_beam_do_try_clause, pw_beam_do_badrecord, pw_beam_do_reraise, pw_beam_do_raise,
    pw_beam_do_build_trace, pw_beam_do_corrupt, pw_beam_do_unsupported;

/* do_messages.c */
pw_beam_instruction pw_beam_do_send, pw_beam_do_peek_message, pw_beam_do_skip_message,
    pw_beam_do_take_message, pw_beam_do_wait, pw_beam_do_wait_timeout;

/* lines.c */
pw_beam_instruction pw_beam_do_line;

#endif
