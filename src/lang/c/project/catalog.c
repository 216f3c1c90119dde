#include "lang/c/project/catalog.h"

#include "base/os/files.h"
#include "lang/c/project/outline.h"

#include <string.h>
#include <sys/stat.h>

enum { MAX_FILE_SIZE = 256 << 20 };

/* A file on the disk, which several of the project's may include. */
typedef struct text {
  pw_c_outline outline;
  bool is_header;
  PW_VECTOR(size_t) users; /* entries */
} text;

/* One of the project's files. */
typedef struct entry {
  size_t file;
  const char *path;
  const pw_strings *flags;
  const text *own;        /* NULL if it cannot be read */
  pw_c_evidence evidence; /* during a search */
} entry;

typedef struct definition {
  const text *home;
  bool is_static;
  const struct definition *next; /* of the same name */
} definition;

struct pw_c_catalog {
  pw_arena arena;
  PW_VECTOR(entry) entries;
  size_t headers_read; /* for so many entries */
  pw_names paths;      /* numbered as `texts` are */
  PW_VECTOR(text *) texts;
  pw_names names; /* numbered as `definitions` are */
  PW_VECTOR(const definition *) definitions;
  PW_VECTOR(size_t) touched; /* the entries that have evidence */
};

pw_c_catalog *pw_c_catalog_new(void) { return pw_memory_new(1, sizeof(pw_c_catalog)); }

void pw_c_catalog_free(pw_c_catalog *catalog) {
  if (!catalog) return;
  for (size_t i = 0; i < catalog->texts.count; i++) {
    if (!catalog->texts.items[i]) continue;
    pw_c_outline_free(&catalog->texts.items[i]->outline);
    PW_RELEASE(catalog->texts.items[i]->users);
  }
  PW_RELEASE(catalog->entries);
  PW_RELEASE(catalog->texts);
  PW_RELEASE(catalog->definitions);
  PW_RELEASE(catalog->touched);
  pw_names_free(&catalog->paths);
  pw_names_free(&catalog->names);
  pw_arena_free(&catalog->arena);
  free(catalog);
}

/* ---- Reading ---- */

static void add_definitions(pw_c_catalog *self, const text *home, const pw_strings *names) {
  for (size_t i = 0; i < names->count; i++) {
    uint32_t number = pw_names_intern(&self->names, names->items[i], strlen(names->items[i]));
    if (number == self->definitions.count) PW_PUSH(self->definitions, NULL);
    definition *added = pw_arena_new(&self->arena, 1, sizeof *added);
    *added = (definition){home, names == &home->outline.statics, self->definitions.items[number]};
    self->definitions.items[number] = added;
  }
}

static bool is_header(const char *path) {
  const char *dot = strrchr(path, '.');
  return !dot || dot[1] == 'h';
}

static text *read_text(pw_c_catalog *self, const char *path) {
  uint32_t number = pw_names_intern(&self->paths, path, strlen(path));
  if (number < self->texts.count) return self->texts.items[number];
  pw_text source = {0};
  text *found = NULL;
  struct stat status;
  pw_error ignored;
  if (stat(path, &status) == 0 && S_ISREG(status.st_mode) &&
      pw_files_read(path, MAX_FILE_SIZE, &source, &ignored)) {
    found = pw_arena_new(&self->arena, 1, sizeof *found);
    found->outline = pw_c_outline_read(&self->arena, &source);
    found->is_header = is_header(path);
    add_definitions(self, found, &found->outline.exported);
    add_definitions(self, found, &found->outline.statics);
  }
  pw_text_free(&source);
  PW_PUSH(self->texts, found);
  return found;
}

static text *find_included(pw_c_catalog *self, const entry *user, const char *name) {
  const char *slash = *name == '/' ? NULL : strrchr(user->path, '/');
  pw_text path = {0};
  pw_text_format(&path, "%.*s%s", slash ? (int)(slash + 1 - user->path) : 0, user->path, name);
  text *found = read_text(self, path.bytes);
  for (size_t i = 0; !found && user->flags && i < user->flags->count; i++) {
    const char *flag = user->flags->items[i];
    if (strncmp(flag, "-I", 2) != 0) continue;
    pw_text_clear(&path);
    pw_text_format(&path, "%s/%s", flag + 2, name);
    found = read_text(self, path.bytes);
  }
  pw_text_free(&path);
  return found;
}

static void read_includes(pw_c_catalog *self, size_t place, bool wants_headers) {
  const entry *user = &self->entries.items[place];
  for (size_t i = 0; user->own && i < user->own->outline.includes.count; i++) {
    const char *name = user->own->outline.includes.items[i];
    text *included = is_header(name) == wants_headers ? find_included(self, user, name) : NULL;
    if (included) PW_PUSH(included->users, place);
  }
}

void pw_c_catalog_add(pw_c_catalog *catalog, size_t file, const char *path,
                      const pw_strings *flags) {
  text *own = read_text(catalog, path);
  if (own) PW_PUSH(own->users, catalog->entries.count);
  PW_PUSH(catalog->entries, (entry){file, path, flags, own, PW_C_NO_EVIDENCE});
  read_includes(catalog, catalog->entries.count - 1, false);
}

/* ---- Searching ---- */

static void credit(pw_c_catalog *self, size_t place, pw_c_evidence evidence) {
  entry *found = &self->entries.items[place];
  if (!found->evidence && evidence) PW_PUSH(self->touched, place);
  found->evidence = PW_MAX(found->evidence, evidence);
}

static void credit_definers(pw_c_catalog *self, const char *name, bool is_exact) {
  uint32_t number = pw_names_find(&self->names, name, strlen(name));
  if (number == PW_NO_NAME) return;
  for (const definition *at = self->definitions.items[number]; at; at = at->next) {
    if (!is_exact && (at->is_static || at->home->is_header)) continue;
    pw_c_evidence evidence = !is_exact || at->home->is_header ? PW_C_LIKENESS
                             : at->is_static                  ? PW_C_STATIC
                                                              : PW_C_DEFINITION;
    for (size_t i = 0; i < at->home->users.count; i++)
      credit(self, at->home->users.items[i], evidence);
  }
}

/* Macros add prefixes to names, and make definitions that no text shows. */
static void credit_guesses(pw_c_catalog *self, const char *name) {
  for (const char *at = name; (at = strchr(at, '_'));) credit_definers(self, ++at, false);
  credit_definers(self, pw_arena_format(&self->arena, "__%s", name), false);
  for (size_t i = 0; i < self->entries.count; i++) {
    const text *own = self->entries.items[i].own;
    if (!own) continue;
    if (pw_c_outline_may_mention(&own->outline, name)) credit(self, i, PW_C_MENTION);
    if (own->outline.calls_macros || !own->outline.exported.count) credit(self, i, PW_C_MACROS);
  }
}

static void add_candidate(const entry *found, pw_c_candidates *list) {
  PW_PUSH(*list, (pw_c_candidate){found->file, found->evidence,
                                  found->own ? found->own->outline.size : 0});
}

/* A file that only serves to have a header's definitions compiled is short. */
static int likeliest_first(const void *left, const void *right) {
  const pw_c_candidate *one = left, *other = right;
  if (one->evidence != other->evidence) return one->evidence < other->evidence ? 1 : -1;
  if (one->evidence < PW_C_STATIC && one->size != other->size)
    return one->size > other->size ? 1 : -1;
  return (one->file > other->file) - (one->file < other->file);
}

void pw_c_catalog_search(pw_c_catalog *catalog, const char *name, pw_c_evidence least,
                         pw_c_candidates *found) {
  found->count = 0;
  if (least < PW_C_STATIC) {
    while (catalog->headers_read < catalog->entries.count)
      read_includes(catalog, catalog->headers_read++, true);
    credit_guesses(catalog, name);
  }
  credit_definers(catalog, name, true);
  for (size_t i = 0; least == PW_C_NO_EVIDENCE && i < catalog->entries.count; i++)
    if (!catalog->entries.items[i].evidence) add_candidate(&catalog->entries.items[i], found);
  while (catalog->touched.count) {
    entry *touched = &catalog->entries.items[PW_POP(catalog->touched)];
    if (touched->evidence >= least) add_candidate(touched, found);
    touched->evidence = PW_C_NO_EVIDENCE;
  }
  if (found->count) qsort(found->items, found->count, sizeof *found->items, likeliest_first);
}

void pw_c_catalog_find_word(const pw_c_catalog *catalog, const char *word, pw_c_candidates *found) {
  found->count = 0;
  for (size_t i = 0; i < catalog->entries.count; i++) {
    const entry *at = &catalog->entries.items[i];
    if (at->own && pw_c_outline_may_mention(&at->own->outline, word)) add_candidate(at, found);
  }
}
