/* The families of built-ins on processes and on the running node, one for each file of this
 * folder. */
#ifndef PW_LANG_BEAM_NODE_BIFS_H
#define PW_LANG_BEAM_NODE_BIFS_H

#include "lang/beam/code/bif.h"

extern const pw_beam_bif pw_beam_bifs_atomics[];
extern const pw_beam_bif pw_beam_bifs_node[];
extern const pw_beam_bif pw_beam_bifs_process_info[];
extern const pw_beam_bif pw_beam_bifs_processes[];
extern const pw_beam_bif pw_beam_bifs_settings[];
extern const pw_beam_bif pw_beam_bifs_timers[];

#endif
