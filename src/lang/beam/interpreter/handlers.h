/* The handlers of the operations, which the files of this folder define by family. */
#ifndef PW_LANG_BEAM_INTERPRETER_HANDLERS_H
#define PW_LANG_BEAM_INTERPRETER_HANDLERS_H

#include "lang/beam/code/operation.h"
#include "lang/beam/code/word.h"

#define PW_BEAM_DECLARE(NAME, name) pw_beam_instruction pw_beam_do_##name;
PW_BEAM_OPERATIONS(PW_BEAM_DECLARE)
#undef PW_BEAM_DECLARE

/* By pw_beam_operation. */
extern pw_beam_instruction *const pw_beam_handlers[PW_BEAM_OP_COUNT];

#endif
