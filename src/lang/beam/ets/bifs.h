/* The families of built-ins of the module ets. */
#ifndef PW_LANG_BEAM_ETS_BIFS_H
#define PW_LANG_BEAM_ETS_BIFS_H

#include "lang/beam/code/bif.h"

extern const pw_beam_bif pw_beam_bifs_ets_objects[];
extern const pw_beam_bif pw_beam_bifs_ets_select[];
extern const pw_beam_bif pw_beam_bifs_ets_tables[];

#endif
