/* What the build embeds from runtime/beam, so that the binary needs no other files. */
#ifndef PW_LANG_BEAM_HOST_EMBEDDED_H
#define PW_LANG_BEAM_HOST_EMBEDDED_H

#include <stddef.h>

typedef struct pw_embedded {
  const char *name;
  const unsigned char *bytes;
  size_t size;
} pw_embedded;

/* Ends with a zeroed entry. */
extern const pw_embedded pw_helper_files[];

#endif
