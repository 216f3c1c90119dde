#include "worst/growth/class.h"

#include "base/memory.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

pw_growth_name pw_growth_spell(pw_growth growth) {
  pw_growth_name name;
  const char *fixed = NULL;
  if (growth.kind == PW_GROWTH_UNKNOWN)
    fixed = "unknown";
  else if (growth.kind == PW_GROWTH_EXPONENTIAL)
    fixed = "exponential";
  else if (growth.kind == PW_GROWTH_LOGARITHMIC)
    fixed = growth.degree == 0 ? "log n" : "n log n";
  else if (growth.degree == 0 || growth.degree == 1)
    fixed = growth.degree == 0 ? "1" : "n";
  if (fixed)
    snprintf(name.text, sizeof name.text, "%s", fixed);
  else
    snprintf(name.text, sizeof name.text, "n^%g", growth.degree);
  return name;
}

bool pw_growth_read(const char *name, pw_growth *growth) {
  static const struct {
    const char *name;
    pw_growth growth;
  } names[] = {{"1", {PW_GROWTH_POWER, 0}},
               {"logn", {PW_GROWTH_LOGARITHMIC, 0}},
               {"n", {PW_GROWTH_POWER, 1}},
               {"nlogn", {PW_GROWTH_LOGARITHMIC, 1}},
               {"exponential", {PW_GROWTH_EXPONENTIAL, 0}}};
  char bare[32] = {0}, *end = NULL;
  if ((name[0] == 'O' || name[0] == 'o') && name[1] == '(') name++;
  for (size_t size = 0; *name && size + 1 < sizeof bare; name++)
    if (!strchr(" ()*", *name)) bare[size++] = (char)tolower((unsigned char)*name);
  for (size_t i = 0; i < PW_COUNT(names); i++) {
    *growth = names[i].growth;
    if (strcmp(bare, names[i].name) == 0) return true;
  }
  if (strncmp(bare, "n^", 2) != 0 || !isdigit((unsigned char)bare[2])) return false;
  *growth = (pw_growth){PW_GROWTH_POWER, strtod(bare + 2, &end)};
  return !*end && growth->degree < 100;
}

static double order(pw_growth growth) {
  if (growth.kind == PW_GROWTH_UNKNOWN) return NAN;
  return growth.kind == PW_GROWTH_EXPONENTIAL
             ? INFINITY
             : growth.degree + (growth.kind == PW_GROWTH_LOGARITHMIC ? 1e-3 : 0);
}

bool pw_growth_exceeds(pw_growth growth, pw_growth limit) { return order(growth) > order(limit); }
