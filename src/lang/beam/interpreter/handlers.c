#include "lang/beam/interpreter/handlers.h"

#define HANDLER(NAME, name) [PW_BEAM_OP_##NAME] = pw_beam_do_##name,
pw_beam_instruction *const pw_beam_handlers[PW_BEAM_OP_COUNT] = {PW_BEAM_OPERATIONS(HANDLER)};
