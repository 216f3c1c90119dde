/* The interpreter's instruction set. The loader translates the many opcodes of a .beam file to
 * these few operations, and the interpreter has a handler for each, whose definition names its
 * operands. */
#ifndef PW_LANG_BEAM_CODE_OPERATION_H
#define PW_LANG_BEAM_CODE_OPERATION_H

/* clang-format off */
#define PW_BEAM_OPERATIONS(X) \
  /* calls, returns and frames */ \
  X(CALL, call) X(CALL_LAST, call_last) X(CALL_ONLY, call_only) X(CALL_EXT, call_ext) \
  X(CALL_EXT_LAST, call_ext_last) X(CALL_EXT_ONLY, call_ext_only) X(CALL_FUN, call_fun) \
  X(APPLY, apply) X(APPLY_LAST, apply_last) X(RETURN, return) X(JUMP, jump) \
  X(ALLOCATE, allocate) X(DEALLOCATE, deallocate) X(ENTER, enter) X(RESOLVE, resolve) \
  X(NATIVE, native) \
  /* moving, building and taking apart */ \
  X(MOVE, move) X(SWAP, swap) X(CLEAR, clear) X(GET_LIST, get_list) X(GET_HEAD, get_head) \
  X(GET_TAIL, get_tail) X(PUT_LIST, put_list) X(GET_ELEMENT, get_element) \
  X(SET_ELEMENT, set_element) X(PUT_TUPLE, put_tuple) X(UPDATE_RECORD, update_record) \
  X(MAKE_FUN, make_fun) X(PUT_MAP, put_map) X(UPDATE_MAP, update_map) X(HAS_KEYS, has_keys) \
  X(GET_VALUES, get_values) \
  /* tests and switches */ \
  X(IS_LESS, is_less) X(IS_AT_LEAST, is_at_least) X(IS_EQUAL, is_equal) \
  X(IS_UNEQUAL, is_unequal) X(IS_SAME, is_same) X(IS_DIFFERENT, is_different) \
  X(IS_INTEGER, is_integer) X(IS_FLOAT, is_float) X(IS_NUMBER, is_number) X(IS_ATOM, is_atom) \
  X(IS_PID, is_pid) X(IS_REFERENCE, is_reference) X(IS_PORT, is_port) X(IS_NIL, is_nil) \
  X(IS_BINARY, is_binary) X(IS_LIST, is_list) X(IS_CONS, is_cons) X(IS_TUPLE, is_tuple) \
  X(HAS_ARITY, has_arity) X(IS_FUN, is_fun) X(IS_BOOLEAN, is_boolean) \
  X(IS_FUN_OF_ARITY, is_fun_of_arity) X(IS_BITS, is_bits) X(IS_MAP, is_map) \
  X(IS_RECORD, is_record) X(SELECT_VALUE, select_value) X(SELECT_ARITY, select_arity) \
  /* built-ins that guards may call, and floats */ \
  X(BIF, bif) X(ADD, add) X(SUBTRACT, subtract) X(MULTIPLY, multiply) X(DIV, div) X(REM, rem) \
  X(BAND, band) X(BOR, bor) X(BXOR, bxor) X(BSL, bsl) X(BSR, bsr) X(ELEMENT, element) \
  X(FLOAT_CONVERT, float_convert) X(FLOAT_ADD, float_add) X(FLOAT_SUBTRACT, float_subtract) \
  X(FLOAT_MULTIPLY, float_multiply) X(FLOAT_DIVIDE, float_divide) X(FLOAT_NEGATE, float_negate) \
  /* the bit syntax */ \
  X(BUILD_BITS, build_bits) X(START_MATCH, start_match) X(GET_SEGMENT, get_segment) \
  X(SKIP_SEGMENT, skip_segment) X(MATCH_LITERAL, match_literal) X(HAS_BITS, has_bits) \
  X(HAS_EXACTLY, has_exactly) X(GET_REST, get_rest) X(GET_POSITION, get_position) \
  X(SET_POSITION, set_position) \
  /* exceptions */ \
  X(CATCH, catch) X(TRY, try) X(TRY_END, try_end) X(FUNCTION_CLAUSE, function_clause) \
  X(BADMATCH, badmatch) X(IF_CLAUSE, if_clause) X(CASE_CLAUSE, case_clause) \
  X(TRY_CLAUSE, try_clause) X(BADRECORD, badrecord) X(RERAISE, reraise) X(RAISE, raise) \
  X(BUILD_TRACE, build_trace) X(CORRUPT, corrupt) X(UNSUPPORTED, unsupported) \
  /* messages */ \
  X(SEND, send) X(PEEK_MESSAGE, peek_message) X(SKIP_MESSAGE, skip_message) \
  X(TAKE_MESSAGE, take_message) X(WAIT, wait) X(WAIT_TIMEOUT, wait_timeout) \
  X(TIMEOUT, timeout) \
  /* coverage */ \
  X(LINE, line)
/* clang-format on */

#define PW_BEAM_ENUMERATE(NAME, name) PW_BEAM_OP_##NAME,
typedef enum pw_beam_operation {
  PW_BEAM_OP_NONE,
  PW_BEAM_OPERATIONS(PW_BEAM_ENUMERATE) PW_BEAM_OP_COUNT
} pw_beam_operation;
#undef PW_BEAM_ENUMERATE

/* A longer select_value is followed by a sorted copy of its cases. */
enum { PW_BEAM_SHORT_SELECT = 8 };

#endif
