/* The machine that runs a lowered C program. These functions back those of pw_target. */
#ifndef PW_LANG_C_VM_VM_H
#define PW_LANG_C_VM_VM_H

#include "lang/c/entry/lengths.h"
#include "lang/c/lower/lower.h"

enum {
  PW_C_MAX_DEPTH = 250000,    /* calls in progress; one more is a stack overflow */
  PW_C_MAX_STACK = 256 << 20, /* bytes of locals, and as many of registers; likewise */
  PW_C_USUAL_STACK = 8 << 20, /* what a process gets by default */
  PW_C_MAX_HEAP = 1 << 30     /* bytes in use; asking for more ends the path as PW_END_MEMORY */
};

/* The machine borrows the program and the terms. Places point into the program. */
pw_machine *pw_c_machine_new(const pw_c_program *program, const pw_c_lengths *lengths,
                             pw_terms *terms);
void pw_c_machine_free(pw_machine *machine);
void pw_c_machine_run(pw_machine *machine, pw_path *path, pw_profile *profile);
void pw_c_machine_keep_terms(pw_machine *machine);
void pw_c_machine_explain(pw_machine *machine, pw_path *path, pw_witness *witness);
void pw_c_machine_cover(pw_machine *machine, pw_line_hits *lines);

#endif
