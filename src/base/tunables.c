#include "base/tunables.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define PW_TUNABLE(type, name, initial, ...) type pw_tuned_##name = (initial);
#include "base/tunables.def"
#undef PW_TUNABLE

#define ACCESSORS(type)                                                                            \
  static double get_##type(const void *place) { return (double)*(const type *)place; }             \
  static void set_##type(void *place, double value) { *(type *)place = (type)value; }
ACCESSORS(bool)
ACCESSORS(double)
ACCESSORS(int)
ACCESSORS(int64_t)
ACCESSORS(size_t)
ACCESSORS(uint32_t)
ACCESSORS(uint64_t)
ACCESSORS(unsigned)

typedef struct tunable {
  const char *name, *unit, *reason;
  double initial, least, most;
  void *place;
  double (*get)(const void *place);
  void (*set)(void *place, double value);
} tunable;

#define PW_TUNABLE(type, name, initial, least, most, unit, reason)                                 \
  {#name,           unit,           reason,           (double)(initial),                           \
   (double)(least), (double)(most), &pw_tuned_##name, get_##type,                                  \
   set_##type},
static const tunable table[] = {
#include "base/tunables.def"
};
#undef PW_TUNABLE

static const tunable *find(const char *name, pw_error *error) {
  const char *names[PW_COUNT(table)];
  for (size_t i = 0; i < PW_COUNT(table); i++) {
    if (strcmp(name, table[i].name) == 0) return &table[i];
    names[i] = table[i].name;
  }
  const char *meant = pw_text_suggest(name, names, PW_COUNT(names));
  if (meant)
    pw_error_set(error, "unknown tunable '%s'; did you mean '%s'?", name, meant);
  else
    pw_error_set(error, "unknown tunable '%s'", name);
  return NULL;
}

static bool set_one(char *setting, pw_error *error) {
  const tunable *row = find(strsep(&setting, "="), error);
  if (!row) return false;
  bool is_whole = row->get != get_double;
  char *end = setting;
  double value = setting ? strtod(setting, &end) : 0;
  if (end == setting || *end || !(value >= row->least && value <= row->most) ||
      (is_whole && value != floor(value)))
    return pw_error_set(error, "tunable '%s' takes a %snumber from %.15g to %.15g", row->name,
                        is_whole ? "whole " : "", row->least, row->most);
  row->set(row->place, value);
  return true;
}

bool pw_tunables_set(const char *settings, pw_error *error) {
  char *copy = pw_memory_copy(settings, strlen(settings));
  bool is_valid = true;
  for (char *rest = copy, *setting; is_valid && (setting = strsep(&rest, ","));)
    is_valid = !*setting || set_one(setting, error);
  free(copy);
  return is_valid;
}

void pw_tunables_reset(void) {
  for (size_t i = 0; i < PW_COUNT(table); i++) table[i].set(table[i].place, table[i].initial);
}

void pw_tunables_describe_changes(pw_text *text) {
  const char *separator = "";
  for (size_t i = 0; i < PW_COUNT(table); i++) {
    double value = table[i].get(table[i].place);
    if (value == table[i].initial) continue;
    pw_text_format(text, "%s%s=%.15g", separator, table[i].name, value);
    separator = ",";
  }
}

void pw_tunables_list(pw_text *text) {
  pw_text_add(text, "name\tdefault\tleast\tmost\tunit\treason\n");
  for (const tunable *row = table; row < table + PW_COUNT(table); row++)
    pw_text_format(text, "%s\t%.15g\t%.15g\t%.15g\t%s\t%s\n", row->name, row->initial, row->least,
                   row->most, row->unit, row->reason);
}
