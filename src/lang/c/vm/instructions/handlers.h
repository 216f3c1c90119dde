/* The general handlers: one for each family of instructions, for all that its fast path leaves,
 * which is terms, masks and faults. The interpreter finds them through a table.
 *
 * A handler works on the machine's `at`, `next` and `registers`, and may end the path. */
#ifndef PW_LANG_C_VM_INSTRUCTIONS_HANDLERS_H
#define PW_LANG_C_VM_INSTRUCTIONS_HANDLERS_H

#include "lang/c/vm/core/machine.h"

typedef void pw_c_handler(pw_c_machine *machine, const pw_c_instruction *at);

pw_c_handler pw_c_do_binary, pw_c_do_compare, pw_c_do_convert, pw_c_do_select, pw_c_do_bits;
pw_c_handler pw_c_do_address, pw_c_do_load, pw_c_do_store;
pw_c_handler pw_c_do_allocate, pw_c_do_mark, pw_c_do_release, pw_c_do_scope, pw_c_do_bound;
pw_c_handler pw_c_do_branch, pw_c_do_switch, pw_c_do_count, pw_c_do_end, pw_c_do_call;

#endif
