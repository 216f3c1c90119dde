/* Translating the Code chunk to threaded code, in one pass and a fix-up of labels. */
#ifndef PW_LANG_BEAM_LOADER_TRANSLATE_H
#define PW_LANG_BEAM_LOADER_TRANSLATE_H

#include "lang/beam/loader/state.h"

/* Reads the instructions, which follow the chunk's header. */
void pw_beam_loader_translate(pw_beam_loader *loader);
/* The function that starts at a label. */
pw_beam_definition *pw_beam_loader_definition(pw_beam_loader *loader, uint64_t label);

#endif
