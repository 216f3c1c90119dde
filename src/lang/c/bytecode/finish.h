/* The last passes over a program's code: jump threading, loop inversion, and the choice of each
 * instruction's fast path. */
#ifndef PW_LANG_C_BYTECODE_FINISH_H
#define PW_LANG_C_BYTECODE_FINISH_H

#include "lang/c/bytecode/program.h"

/* Runs once all functions are lowered. Edges hold instruction numbers before, and distances in
 * bytes after. */
void pw_c_finish(pw_c_program *program);

#endif
