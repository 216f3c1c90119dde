/* The interpreter's instructions, by the file that holds them. Each definition names its operands.
 */
#ifndef PW_LANG_BEAM_VM_INSTRUCTIONS_H
#define PW_LANG_BEAM_VM_INSTRUCTIONS_H

#include "lang/beam/code/module.h"

/* A longer select_value is followed by a sorted copy of its cases. */
enum { PW_SHORT_SELECT = 8 };

/* do_calls.c */
pw_instruction pw_do_call, pw_do_call_last, pw_do_call_only, pw_do_call_ext, pw_do_call_ext_last,
    pw_do_call_ext_only, pw_do_call_fun, pw_do_apply, pw_do_apply_last, pw_do_return, pw_do_jump,
    pw_do_allocate, pw_do_deallocate, pw_do_enter, pw_do_resolve;

/* do_data.c */
pw_instruction pw_do_move, pw_do_swap, pw_do_clear, pw_do_get_list, pw_do_get_head, pw_do_get_tail,
    pw_do_put_list, pw_do_get_element, pw_do_set_element, pw_do_put_tuple, pw_do_update_record,
    pw_do_make_fun, pw_do_put_map, pw_do_update_map, pw_do_has_keys, pw_do_get_values;

/* do_tests.c */
pw_instruction pw_do_is_less, pw_do_is_at_least, pw_do_is_equal, pw_do_is_unequal, pw_do_is_same,
    pw_do_is_different, pw_do_is_integer, pw_do_is_float, pw_do_is_number, pw_do_is_atom,
    pw_do_is_pid, pw_do_is_reference, pw_do_is_port, pw_do_is_nil, pw_do_is_binary, pw_do_is_list,
    pw_do_is_cons, pw_do_is_tuple, pw_do_has_arity, pw_do_is_fun, pw_do_is_boolean,
    pw_do_is_fun_of_arity, pw_do_is_bits, pw_do_is_map, pw_do_is_record, pw_do_select_value,
    pw_do_select_arity;

/* do_operators.c */
pw_instruction pw_do_bif, pw_do_add, pw_do_subtract, pw_do_multiply, pw_do_div, pw_do_rem,
    pw_do_band, pw_do_bor, pw_do_bxor, pw_do_bsl, pw_do_bsr, pw_do_element, pw_do_float_convert,
    pw_do_float_add, pw_do_float_subtract, pw_do_float_multiply, pw_do_float_divide,
    pw_do_float_negate;

/* do_bits.c */
pw_instruction pw_do_build_bits, pw_do_start_match, pw_do_get_segment, pw_do_skip_segment,
    pw_do_match_literal, pw_do_has_bits, pw_do_has_exactly, pw_do_get_rest, pw_do_get_position,
    pw_do_set_position;

/* do_exceptions.c */
pw_instruction pw_do_catch, pw_do_try, pw_do_try_end, pw_do_function_clause, pw_do_badmatch,
    pw_do_if_clause, pw_do_case_clause, pw_do_try_clause, pw_do_badrecord, pw_do_reraise,
    pw_do_raise, pw_do_build_trace, pw_do_corrupt, pw_do_unsupported;

/* do_messages.c */
pw_instruction pw_do_send, pw_do_peek_message, pw_do_skip_message, pw_do_take_message, pw_do_wait,
    pw_do_wait_timeout;

/* lines.c */
pw_instruction pw_do_line;

#endif
