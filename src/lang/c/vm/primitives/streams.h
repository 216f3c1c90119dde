/* Inputs that the program asks for while it runs: the machine's side of runtime/c/libc/streams.h.
 *
 * On a path that shapes its own inputs they are fresh variables. Otherwise they are the path's
 * declared inputs of the same names, which lang/c/discovery.h has found. */
#ifndef PW_LANG_C_VM_PRIMITIVES_STREAMS_H
#define PW_LANG_C_VM_PRIMITIVES_STREAMS_H

#include "explore/target/target.h"
#include "lang/c/entry/files.h"
#include "lang/c/vm/core/machine.h"

typedef struct pw_c_stream_plan {
  size_t declared;         /* how many inputs the call itself declares; streams follow them */
  const pw_text *seeds;    /* for standard input, files or a fuzzer's data */
  const pw_c_files *files; /* the streams that have lengths and ranges of their own */
  bool is_discovery;       /* paths are run only to see which streams there are */
} pw_c_stream_plan;

/* Comes before the machine's first path. It borrows the plan. */
void pw_c_streams_open(pw_c_machine *machine, const pw_c_stream_plan *plan);
void pw_c_streams_close(pw_c_machine *machine);
size_t pw_c_streams_count_declared(const pw_c_machine *machine);
/* The primitive __pw_input. */
void pw_c_run_input(pw_c_machine *machine, const pw_c_slot *arguments, pw_c_slot *result);
/* Appends what the path has taken so far; and takes that up again on a path that starts alike. */
void pw_c_streams_save(pw_c_machine *machine, pw_text *bytes);
void pw_c_streams_restore(pw_c_machine *machine, const char **bytes);

/* Appends the latest path's streams to the witness's inputs. If it made objects in KLEE's way, sets
 * the encoding to their .ktest file. */
void pw_c_streams_explain(pw_c_machine *machine, pw_path *path, pw_witness *witness);
/* Appends the shapes of all but the declared files, with names in the arena.
 * Those that have n bytes are `is_text`. */
void pw_c_streams_describe(pw_c_machine *machine, pw_arena *arena, pw_inputs *inputs);

#endif
