/* The harness: the target's pw_machine. It makes an entry's arguments, calls it down one path,
 * and says how it failed. */
#ifndef PW_LANG_BEAM_SESSION_HARNESS_H
#define PW_LANG_BEAM_SESSION_HARNESS_H

#include "lang/beam/session/session.h"

/* `memory` is the limit for one path. The session must outlive the machine. */
pw_machine *pw_beam_harness_new(const pw_beam_session *session, pw_terms *terms, pw_cost_kind cost,
                                size_t memory);
pw_beam *pw_beam_harness_beam(pw_machine *machine);

/* The rest are as pw_target describes them. */
void pw_beam_harness_free(pw_machine *machine);
void pw_beam_harness_run(pw_machine *machine, pw_path *path, pw_profile *profile);
void pw_beam_harness_explain(pw_machine *machine, pw_path *path, pw_witness *witness);
bool pw_beam_harness_write_structure(pw_machine *machine, pw_path *path, pw_text *bytes);
void pw_beam_harness_cover(pw_machine *machine, pw_line_hits *lines);

#endif
