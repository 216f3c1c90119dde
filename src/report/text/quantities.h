/* Numbers as a person would write them. Each string lasts as long as its arena. */
#ifndef PW_REPORT_TEXT_QUANTITIES_H
#define PW_REPORT_TEXT_QUANTITIES_H

#include "base/memory.h"

/* A whole number with its thousands marked, or in powers of ten if it is too long to read. */
const char *pw_quantity_count(pw_arena *arena, double number);
/* "800 bytes", "20 kB" or "1.5 MB", to three significant digits. */
const char *pw_quantity_bytes(pw_arena *arena, double bytes);
/* "0.42 s" or "3.1 ms", to two significant digits. */
const char *pw_quantity_seconds(pw_arena *arena, double seconds);

#endif
