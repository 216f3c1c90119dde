/* Appending instructions to a module's code.
 *
 * A signature has one letter for each operand:
 *
 *   s  a register or a constant     u  a number                 f  a label
 *   d  a register                   n  an arity                 j  a label, or none
 *   v  a constant                   y  a count of Y registers   c  a function, by its label
 *   a  an atom                      z  the size of a new frame  e  an imported function
 *   _  anything, which is dropped   l  a fun expression
 *
 * The last may be `*`, a list that repeats the letters after it. It becomes the number of
 * repeats and then the items. */
#ifndef PW_LANG_BEAM_LOADER_EMIT_H
#define PW_LANG_BEAM_LOADER_EMIT_H

#include "lang/beam/code/operation.h"
#include "lang/beam/loader/state.h"

/* Checks an operand against a letter. */
void pw_beam_loader_check(pw_beam_loader *loader, char letter, pw_beam_operand operand);

/* Appends an instruction, with the operands that the signature describes. */
void pw_beam_loader_emit(pw_beam_loader *loader, pw_beam_operation operation, const char *signature,
                         const pw_beam_operand *operands);
/* Appends one more operand to it. */
void pw_beam_loader_append(pw_beam_loader *loader, char letter, pw_beam_operand operand);

#endif
