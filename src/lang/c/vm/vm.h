/* The machine that runs a lowered C program, one path at a time. These functions back those of
 * pw_target.
 *
 * Its folders, from the bottom: core (the state, and questions to the path), memory, primitives,
 * monitor (what looks at a path's whole state) and instructions. */
#ifndef PW_LANG_C_VM_VM_H
#define PW_LANG_C_VM_VM_H

#include "lang/c/vm/primitives/streams.h"

/* The machine borrows the program, the plan of streams and the terms. Places point into the
 * program. */
pw_c_machine *pw_c_machine_new(const pw_c_program *program, const pw_c_lengths *lengths,
                               const pw_c_stream_plan *streams, pw_terms *terms);
void pw_c_machine_free(pw_c_machine *machine);
void pw_c_machine_run(pw_c_machine *machine, pw_path *path, pw_profile *profile);
void pw_c_machine_keep_terms(pw_c_machine *machine);
void pw_c_machine_cover(pw_c_machine *machine, pw_line_hits *lines);

#endif
