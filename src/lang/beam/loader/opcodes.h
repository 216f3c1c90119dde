/* The instructions of a .beam file, and how each becomes those of the interpreter.
 *
 * A signature has one letter for each operand:
 *
 *   s  a register or a constant     u  a number                 f  a label
 *   d  a register                   n  an arity                 j  a label, or none
 *   v  a constant                   y  a count of Y registers   c  a function, by its label
 *   a  an atom                      z  the size of a new frame  e  an imported function
 *   _  anything, which is dropped   l  a fun expression
 *
 * The last may be `*`, a list that repeats the letters after it. It becomes the number of repeats
 * and then the items. */
#ifndef PW_LANG_BEAM_LOADER_OPCODES_H
#define PW_LANG_BEAM_LOADER_OPCODES_H

#include "lang/beam/loader/loader.h"

typedef struct pw_beam_opcode pw_beam_opcode;
typedef void pw_beam_rewriter(pw_beam_loader *loader, const pw_beam_opcode *opcode,
                              const pw_beam_operand *operands);

/* Without a rewriter, the instruction is emitted as it is, or dropped if there is nothing to run.
 */
struct pw_beam_opcode {
  const char *name, *signature;
  pw_beam_instruction *run;
  pw_beam_rewriter *rewrite;
  unsigned detail; /* for the rewriter */
};

enum { PW_BEAM_OPCODE_END = 3, PW_BEAM_OPCODES = 192 };
/* An instruction that only OTP 22 and earlier emit has no name. */
extern const pw_beam_opcode pw_beam_opcodes[PW_BEAM_OPCODES];

/* Checks an operand against a letter. */
void pw_beam_loader_check(pw_beam_loader *loader, char letter, pw_beam_operand operand);

/* rewrite.c */
pw_beam_rewriter pw_beam_rewrite_label, pw_beam_rewrite_function, pw_beam_rewrite_on_load,
    pw_beam_rewrite_line, pw_beam_rewrite_straight, pw_beam_rewrite_call, pw_beam_rewrite_call_fun,
    pw_beam_rewrite_make_fun, pw_beam_rewrite_bif, pw_beam_rewrite_select,
    pw_beam_rewrite_unsupported;
/* rewrite_bits.c */
pw_beam_rewriter pw_beam_rewrite_create, pw_beam_rewrite_begin, pw_beam_rewrite_put,
    pw_beam_rewrite_put_string, pw_beam_rewrite_size, pw_beam_rewrite_start_match,
    pw_beam_rewrite_get, pw_beam_rewrite_match_string, pw_beam_rewrite_test_unit,
    pw_beam_rewrite_match;

#endif
