#include "lang/c/load/omissions.h"

#include "base/os/files.h"

#include <ctype.h>
#include <string.h>

enum { MAX_FILE_SIZE = 256 << 20, MOST_NAMED = 3 };

static void note_dropped_flags(const pw_c_units *units, pw_ledger *ledger) {
  pw_names said = {0};
  for (const pw_c_unit *unit = units->items; unit < units->items + units->count; unit++)
    for (size_t i = 0; unit->is_linked && i < unit->flags.dropped.count; i++) {
      const char *flag = unit->flags.dropped.items[i];
      size_t known = said.count;
      if (pw_names_intern(&said, flag, strlen(flag)) == known)
        pw_ledger_gap(ledger, PW_GAP_INPUT,
                      "%s: '%s' was dropped from its compile command, and may change its meaning",
                      unit->path, flag);
    }
  pw_names_free(&said);
}

/* A path that needs a missing definition ends as unsupported. With one of these it would go on. */
static void add_replaceable(const pw_c_symbol_table *table, pw_names *names) {
  for (size_t i = 0; i < table->count; i++) {
    const char *name = pw_c_symbol_table_name(table, i);
    if (table->symbols[i].linkage == PW_C_YIELDING ||
        table->symbols[i].linkage == PW_C_DECLARED_WEAK)
      pw_names_intern(names, name, strlen(name));
  }
}

/* One of the names that is a word of the file; or NULL. */
static const char *find_mentioned(const char *path, const pw_names *names) {
  pw_text source = {0};
  uint32_t found = PW_NO_NAME;
  if (names->count && pw_files_read(path, MAX_FILE_SIZE, &source, &(pw_error){0}))
    for (size_t start = 0, end = 0; found == PW_NO_NAME && start < source.size; start = ++end) {
      while (isalnum((unsigned char)source.bytes[end]) || source.bytes[end] == '_') end++;
      found = pw_names_find(names, source.bytes + start, end - start);
    }
  pw_text_free(&source);
  return found == PW_NO_NAME ? NULL : pw_names_text(names, found, NULL);
}

static void note_failures(const pw_c_units *units, pw_ledger *ledger) {
  pw_names replaceable = {0};
  for (size_t i = 0; i < units->count; i++)
    if (units->items[i].is_linked) add_replaceable(&units->items[i].symbols, &replaceable);
  size_t failures = 0, others = 0;
  for (size_t i = 0; i < units->count; i++) {
    const char *path = units->items[i].path;
    if (!units->items[i].failure) continue;
    if (++failures <= MOST_NAMED)
      pw_ledger_warn(ledger, "left out %s: %s", path, units->items[i].failure->message);
    const char *name = find_mentioned(path, &replaceable);
    if (name)
      pw_ledger_gap(ledger, PW_GAP_INPUT, "%s does not compile, and may define %s", path, name);
    else if (++others <= MOST_NAMED)
      pw_ledger_assume(ledger, "%s, which does not compile, changes nothing that was run", path);
  }
  if (failures > MOST_NAMED)
    pw_ledger_warn(ledger, "left out %zu more files that do not compile", failures - MOST_NAMED);
  if (others > MOST_NAMED)
    pw_ledger_assume(ledger, "%zu more files that do not compile change nothing that was run",
                     others - MOST_NAMED);
  pw_names_free(&replaceable);
}

/* A file with a main is another program's. */
static void note_choices(const pw_c_units *units, pw_ledger *ledger) {
  size_t unread = 0;
  for (const pw_c_unit *unit = units->items; unit < units->items + units->count; unit++) {
    unread += !unit->is_compiled;
    if (unit->is_linked && unit->is_repeated)
      pw_ledger_assume(ledger, "%s is built in several ways, and the first is meant", unit->path);
    if (!unit->is_linked && unit->symbols.has_constructors && !unit->symbols.has_main)
      pw_ledger_assume(ledger,
                       "the constructors of %s do not run, since nothing refers to the file",
                       unit->path);
  }
  if (unread)
    pw_ledger_assume(ledger,
                     "what was not compiled (%zu of %zu files) defines nothing that the call "
                     "needs, as its text suggests",
                     unread, units->count);
}

void pw_c_note_omissions(const pw_c_units *units, pw_ledger *ledger) {
  note_dropped_flags(units, ledger);
  note_failures(units, ledger);
  note_choices(units, ledger);
}
