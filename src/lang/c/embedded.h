/* What the build compiles from runtime/c and embeds, so that the binary needs no other files. */
#ifndef PW_LANG_C_EMBEDDED_H
#define PW_LANG_C_EMBEDDED_H

#include <stddef.h>

/* The bitcode of the libc. */
extern const unsigned char pw_c_libc[];
extern const size_t pw_c_libc_size;

/* The object file of the driver for native runs. */
extern const unsigned char pw_c_driver[];
extern const size_t pw_c_driver_size;

#endif
