/* What the build compiles from runtime/c and embeds, so that the binary needs no other files. */
#ifndef PW_LANG_C_ABI_EMBEDDED_H
#define PW_LANG_C_ABI_EMBEDDED_H

#include <stddef.h>

/* The bitcode of the libc. */
extern const unsigned char pw_c_libc[];
extern const size_t pw_c_libc_size;

/* The text of klee/klee.h, and of the other files that a harness's reproducer is built with. */
extern const unsigned char pw_c_klee_header[], pw_c_streams_header[], pw_c_harness_source[],
    pw_c_replay_source[];
extern const size_t pw_c_klee_header_size, pw_c_streams_header_size, pw_c_harness_source_size,
    pw_c_replay_source_size;

/* The text of the builders that a wrapper may call. */
extern const unsigned char pw_c_builders_source[];
extern const size_t pw_c_builders_source_size;

/* The object files of the drivers: for single native runs, and for fuzzing. */
extern const unsigned char pw_c_driver[], pw_c_fuzz_driver[];
extern const size_t pw_c_driver_size, pw_c_fuzz_driver_size;

#endif
