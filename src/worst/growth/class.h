/* Complexity classes such as n log n: their names and their order. */
#ifndef PW_WORST_GROWTH_CLASS_H
#define PW_WORST_GROWTH_CLASS_H

#include <stdbool.h>

typedef enum pw_growth_kind {
  PW_GROWTH_UNKNOWN,
  PW_GROWTH_POWER,       /* n^degree */
  PW_GROWTH_LOGARITHMIC, /* n^degree log n */
  PW_GROWTH_EXPONENTIAL
} pw_growth_kind;

typedef struct pw_growth {
  pw_growth_kind kind;
  double degree;
} pw_growth;

typedef struct pw_growth_name {
  char text[16];
} pw_growth_name;

/* "1", "log n", "n", "n log n", "n^K", "exponential" or "unknown". */
pw_growth_name pw_growth_spell(pw_growth growth);
/* Reads such a name, other than "unknown", with any spacing and case, and with or without O( ). */
bool pw_growth_read(const char *name, pw_growth *growth);
/* False if either is unknown. */
bool pw_growth_exceeds(pw_growth growth, pw_growth limit);

#endif
