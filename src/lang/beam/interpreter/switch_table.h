/* Switches on a symbolic byte whose many cases do the same, or differ only in the integer that they
 * give. Character classes and decoders compile to those. Such cases are one path, and the integer
 * is a lookup in a table, so a text of n characters has one way through and not 64^n. */
#ifndef PW_LANG_BEAM_INTERPRETER_SWITCH_TABLE_H
#define PW_LANG_BEAM_INTERPRETER_SWITCH_TABLE_H

#include "lang/beam/machine/vm.h"

/* A switch's operands are its value, its default label, a count, and then each case and its label.
 */
enum { PW_BEAM_FIRST_CASE = 4 };

/* The instruction to go on at, if the byte is among cases that are merged. Otherwise NULL, and
 * `merged` says which of the values 0..255 it is now known not to be. */
const pw_beam_word *pw_beam_switch_by_table(pw_beam_vm *vm, const pw_beam_word *pc,
                                            pw_beam_value byte, bool merged[256]);

#endif
