/* Choosing a locale, for the program or for one thread. */
#include "locale.h"

#define LC_GLOBAL_LOCALE ((locale *)-1)

enum { EVERY_CATEGORY = (1 << CATEGORIES) - 1 - (1 << LC_ALL) };

static const char *const categories[CATEGORIES] = {
    "LC_CTYPE",     "LC_NUMERIC",     "LC_TIME",          "LC_COLLATE", "LC_MONETARY",
    "LC_MESSAGES",  "LC_ALL",         "LC_PAPER",         "LC_NAME",    "LC_ADDRESS",
    "LC_TELEPHONE", "LC_MEASUREMENT", "LC_IDENTIFICATION"};

static locale global;
/* What newlocale gives for C, as glibc's does, so that it need not be freed. */
static locale plain;
static _Thread_local locale *current = LC_GLOBAL_LOCALE;

static const locale *resolve(const locale *given) {
  return given == LC_GLOBAL_LOCALE ? &global : given;
}

bool __pw_is_utf8(const locale *in) { return resolve(in ? in : current)->names[LC_CTYPE]; }

static const char *name_in_environment(int category) {
  const char *const variables[] = {"LC_ALL", categories[category], "LANG"};
  for (size_t i = 0; i < COUNT(variables); i++) {
    const char *name = getenv(variables[i]);
    if (name && *name) return name;
  }
  return "C";
}

/* The category's part of "LC_CTYPE=C.UTF-8;LC_NUMERIC=C;...", or NULL. */
static const char *name_in_list(const char *list, int category) {
  size_t size = strlen(categories[category]);
  for (const char *at = list; at; at = strchr(at, ';')) {
    at += *at == ';';
    if (!strncmp(at, categories[category], size) && at[size] == '=') return at + size + 1;
  }
  return NULL;
}

static bool choose(locale *chosen, int category, const char *name) {
  static const char *const known[] = {"C", "POSIX", "C.UTF-8", "C.utf8", "C.UTF8", "C.utf-8"};
  enum { FIRST_UTF8 = 2 };
  bool is_list = !strncmp(name, "LC_", strlen("LC_"));
  if (is_list) name = name_in_list(name, category);
  if (name && !*name) name = name_in_environment(category);
  for (size_t i = 0; name && i < COUNT(known); i++) {
    size_t size = strlen(known[i]);
    if (strncmp(name, known[i], size) != 0 || (name[size] && !(is_list && name[size] == ';')))
      continue;
    chosen->names[category] = i < FIRST_UTF8 ? NULL : known[i];
    return true;
  }
  __pw_note_assumption("there is no locale but C and C.UTF-8");
  errno = ENOENT;
  return false;
}

/* Changes all the categories in the mask, or none. */
static bool change(locale *changed, int mask, const char *name) {
  locale chosen = *changed;
  for (int category = 0; category < CATEGORIES; category++)
    if (mask >> category & 1 && !choose(&chosen, category, name)) return false;
  *changed = chosen;
  return true;
}

static char *name_of(int category) {
  return (char *)(global.names[category] ? global.names[category] : "C");
}

static char *name_of_all(void) {
  static char list[CATEGORIES * sizeof "LC_IDENTIFICATION=C.UTF-8;"];
  bool is_mixed = false;
  for (int category = 0; category < CATEGORIES; category++)
    is_mixed |= category != LC_ALL && global.names[category] != global.names[LC_CTYPE];
  if (!is_mixed) return name_of(LC_CTYPE);
  char *end = list;
  for (int category = 0; category < CATEGORIES; category++)
    if (category != LC_ALL)
      end = stpcpy(stpcpy(stpcpy(stpcpy(end, categories[category]), "="), name_of(category)), ";");
  end[-1] = '\0';
  return list;
}

char *setlocale(int category, const char *name) {
  if ((unsigned)category >= CATEGORIES) {
    errno = EINVAL;
    return NULL;
  }
  if (name && !change(&global, category == LC_ALL ? EVERY_CATEGORY : 1 << category, name))
    return NULL;
  return category == LC_ALL ? name_of_all() : name_of(category);
}

locale *duplocale(locale *given) {
  static const locale c;
  if (!memcmp(resolve(given), &c, sizeof c)) return &plain;
  locale *copy = malloc(sizeof *copy);
  if (copy) *copy = *resolve(given);
  return copy;
}

void freelocale(locale *given) {
  if (given != &plain) free(given);
}

locale *newlocale(int mask, const char *name, locale *base) {
  if (mask == 1 << LC_ALL) mask = EVERY_CATEGORY;
  if (!name || mask & ~EVERY_CATEGORY) {
    errno = EINVAL;
    return NULL;
  }
  locale chosen = base ? *base : plain;
  locale *made = change(&chosen, mask, name) ? duplocale(&chosen) : NULL;
  if (made && base) freelocale(base);
  return made;
}

locale *uselocale(locale *given) {
  locale *before = current;
  if (!given) return before;
  __pw_require_readable(resolve(given), sizeof *given);
  current = given;
  return before;
}
