/* The driver's side of explore/target/adversary.h. */
#ifndef PW_RUNTIME_NATIVE_ADVERSARY_H
#define PW_RUNTIME_NATIVE_ADVERSARY_H

#include <stdint.h>

/* Takes the byte for each site of the request. */
void __pw_adversary_start(const uint8_t *is_key);
/* Writes what follows the reply. */
void __pw_adversary_send(void);

#endif
