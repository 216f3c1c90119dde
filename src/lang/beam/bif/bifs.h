/* The families of built-ins that compute on values, one for each file of this folder that has a
 * table. */
#ifndef PW_LANG_BEAM_BIF_BIFS_H
#define PW_LANG_BEAM_BIF_BIFS_H

#include "lang/beam/code/bif.h"

extern const pw_beam_bif pw_beam_bifs_binary[];
extern const pw_beam_bif pw_beam_bifs_binary_search[];
extern const pw_beam_bif pw_beam_bifs_checksums[];
extern const pw_beam_bif pw_beam_bifs_control[];
extern const pw_beam_bif pw_beam_bifs_external[];
extern const pw_beam_bif pw_beam_bifs_hashes[];
extern const pw_beam_bif pw_beam_bifs_iolists[];
extern const pw_beam_bif pw_beam_bifs_lists[];
extern const pw_beam_bif pw_beam_bifs_maps[];
extern const pw_beam_bif pw_beam_bifs_math[];
extern const pw_beam_bif pw_beam_bifs_numbers[];
extern const pw_beam_bif pw_beam_bifs_reflection[];
extern const pw_beam_bif pw_beam_bifs_tests[];
extern const pw_beam_bif pw_beam_bifs_text_atoms[];
extern const pw_beam_bif pw_beam_bifs_text_floats[];
extern const pw_beam_bif pw_beam_bifs_text_integers[];
extern const pw_beam_bif pw_beam_bifs_tuples[];
extern const pw_beam_bif pw_beam_bifs_unicode[];

#endif
