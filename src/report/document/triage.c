#include "report/document/triage.h"

#include "report/text/source.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>
#include <unistd.h>

/* A baseline is read from all of these, and a fresh result from the first LIVE_LISTS. */
static const char *const lists[] = {"findings", "unconfirmed", "possible", "undecided", "known"};
enum { LIVE_LISTS = 4 };

typedef struct triage {
  const char *folder;
  char *working_folder;
  pw_map occurrences;
  pw_names known;
  json_t *ignored, *old;
  /* The last file that was read. Findings are sorted by place, so it is often needed again. */
  const char *file;
  pw_source source;
  pw_arena arena;
} triage;

/* The text of a comment that starts right at `at`, or NULL. */
static const char *comment_at(const char *at) {
  static const char *const openers[] = {"//", "/*", "#", "%", "<!--", "<?php //", "<?php /*"};
  for (size_t i = 0; i < PW_COUNT(openers); i++) {
    size_t size = strlen(openers[i]);
    if (strncmp(at, openers[i], size) == 0) return at + size + strspn(at + size, "/*#% \t");
  }
  return NULL;
}

/* comment = "pathwise-ignore" KIND ("," KIND)*, and then any reason */
static bool ignores(const char *comment, const char *kind) {
  static const char directive[] = "pathwise-ignore";
  if (!comment || strncmp(comment, directive, sizeof directive - 1) != 0) return false;
  const char *at = comment + sizeof directive - 1;
  if (*at != ' ' && *at != '\t' && *at != ':') return false;
  do {
    at += strspn(at, ",: \t");
    size_t size = strspn(at, "abcdefghijklmnopqrstuvwxyz-");
    bool is_in_string = at[size] == '"' || at[size] == '\'';
    if (size == strlen(kind) && strncmp(at, kind, size) == 0) return !is_in_string;
    at += size + strspn(at + size, " \t");
  } while (*at == ',');
  return false;
}

static bool is_ignored(const char *line, const char *above, const char *kind) {
  for (const char *at = strstr(line, "pathwise-ignore") ? line : ""; *at; at++)
    if (ignores(comment_at(at), kind)) return true;
  return ignores(comment_at(above + strspn(above, " \t")), kind);
}

static uint64_t hash_without_spaces(uint64_t hash, const char *text) {
  for (; *text; text++)
    if (!isspace((unsigned char)*text)) hash = pw_hash_mix(hash, (unsigned char)*text);
  return pw_hash_mix(hash, 0);
}

/* Makes a path inside the working folder relative, so that it is the same in any checkout. */
static const char *portable(const triage *self, const char *file) {
  size_t size = self->working_folder ? strlen(self->working_folder) : 0;
  if (size && strncmp(file, self->working_folder, size) == 0 && file[size] == '/') file += size + 1;
  while (strncmp(file, "./", 2) == 0) file += 2;
  return file;
}

/* Findings that look alike are told apart by their order. */
static const char *fingerprint(triage *self, const json_t *finding, const char *line) {
  uint64_t hash = hash_without_spaces(0, pw_json_string_at(finding, "kind"));
  hash = hash_without_spaces(hash, pw_json_string_at(finding, "reason"));
  hash = hash_without_spaces(hash, portable(self, pw_json_string_at(finding, "file")));
  hash = hash_without_spaces(hash, line);
  return pw_arena_format(&self->arena, "%016" PRIx64 ":%" PRIu64, hash,
                         ++*pw_map_at(&self->occurrences, hash));
}

static const char *line_of(triage *self, const char *file, uint32_t number) {
  if (!self->file || strcmp(file, self->file) != 0) {
    self->file = file;
    pw_source_close(&self->source);
    pw_source_open(&self->source, self->folder && *file != '/'
                                      ? pw_arena_format(&self->arena, "%s/%s", self->folder, file)
                                      : file);
  }
  const char *line = pw_source_line(&self->source, number);
  return line ? line : "";
}

/* The list that the finding belongs in instead of its own, or NULL. */
static json_t *sort_out(triage *self, json_t *finding) {
  const char *file = pw_json_string_at(finding, "file");
  uint32_t number = (uint32_t)pw_json_number_at(finding, "line");
  const char *line = line_of(self, file, number), *above = line_of(self, file, number - 1);
  bool is_silenced = is_ignored(line, above, pw_json_string_at(finding, "kind"));
  const char *print = fingerprint(self, finding, line);
  pw_json_set(finding, "fingerprint", json_string(print));
  if (*line && !json_object_get(finding, "source"))
    pw_json_set(finding, "source", pw_source_quote(line));
  if (is_silenced) return self->ignored;
  return pw_names_find(&self->known, print, strlen(print)) == PW_NO_NAME ? NULL : self->old;
}

void pw_triage_apply(json_t *document, const json_t *baseline, const char *folder) {
  triage self = {folder, getcwd(NULL, 0), .ignored = json_array(), .old = json_array()};
  for (size_t i = 0; i < PW_COUNT(lists); i++) {
    const json_t *list = json_object_get(baseline, lists[i]);
    for (size_t k = 0; k < json_array_size(list); k++) {
      const char *print = pw_json_string_at(json_array_get(list, k), "fingerprint");
      pw_names_intern(&self.known, print, strlen(print));
    }
  }
  for (size_t i = 0; i < LIVE_LISTS; i++) {
    const json_t *list = json_object_get(document, lists[i]);
    if (!list) continue;
    json_t *kept = json_array();
    for (size_t k = 0; k < json_array_size(list); k++) {
      json_t *other = sort_out(&self, json_array_get(list, k));
      json_array_append(other ? other : kept, json_array_get(list, k));
    }
    pw_json_set(document, lists[i], kept);
  }
  pw_json_set(document, "ignored", self.ignored);
  pw_json_set(document, "known", self.old);
  free(self.working_folder);
  pw_source_close(&self.source);
  pw_map_free(&self.occurrences);
  pw_names_free(&self.known);
  pw_arena_free(&self.arena);
}
