#include "report/merge/merge.h"

#include "base/vector.h"
#include "report/document/document.h"
#include "report/document/misses.h"
#include "report/merge/bugs.h"
#include "report/merge/lists.h"
#include "report/merge/output.h"
#include "report/merge/question.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

typedef struct saved {
  const char *path;
  json_t *document;
  unsigned long first, count; /* its lowest shard, and of how many; 0 if it is whole */
} saved;

typedef struct merger {
  PW_VECTOR(saved) parts;
  pw_map holders; /* shard -> the position of the file that has it, plus 1 */
} merger;

static bool refuse_shard(const saved *part, pw_error *error) {
  return pw_error_set(error, "%s: damaged: `shard` is not of the form K/N", part->path);
}

/* Notes which shards the last file holds. */
static bool read_shards(merger *self, pw_error *error) {
  saved *part = &PW_LAST(self->parts);
  if (!pw_json_has(part->document, "shard")) return true;
  const char *at = pw_json_string_at(part->document, "shard"), *slash = strchr(at, '/');
  char *end = NULL;
  if (slash) part->count = strtoul(slash + 1, &end, 10);
  if (!slash || *end || part->count > PW_MOST_SHARDS) return refuse_shard(part, error);
  for (; at <= slash; at = end + 1) {
    unsigned long shard = strtoul(at, &end, 10);
    if (!isdigit((unsigned char)*at) || !shard || shard > part->count || !strchr(",/", *end))
      return refuse_shard(part, error);
    uint64_t *holder = pw_map_at(&self->holders, shard);
    if (*holder && self->parts.items[*holder - 1].count == part->count)
      return pw_error_set(error, "%s: shard %lu/%lu is also in %s", part->path, shard, part->count,
                          self->parts.items[*holder - 1].path);
    *holder = self->parts.count;
    if (!part->first) part->first = shard;
  }
  return true;
}

static bool refuse_unlike(const saved *first, const saved *part, pw_error *error) {
  return pw_error_set(error, "%s and %s are not shards of one run: they differ in %s", first->path,
                      part->path, error->message);
}

static bool check_belongs(const saved *first, const saved *part, pw_error *error) {
  if (!pw_merge_same_members(first->document, part->document, error))
    return refuse_unlike(first, part, error);
  if (!first->count || !part->count)
    return pw_error_set(error, "%s is a whole result; only those made with --shard can be merged",
                        first->count ? part->path : first->path);
  if (first->count != part->count)
    return pw_error_set(error, "%s is one of %lu shards, but %s is one of %lu", first->path,
                        first->count, part->path, part->count);
  return pw_merge_same_question(first->document, part->document, error) ||
         refuse_unlike(first, part, error);
}

/* Checks the part against the first. The first also collects the hashes of the files that any part
 * has read, so that later parts are compared with all of them. */
static bool admit(const saved *first, const saved *part, pw_error *error) {
  if (!check_belongs(first, part, error)) return false;
  json_t *question = json_object_get(first->document, "question");
  json_t *read = json_object_get(json_object_get(part->document, "question"), "read");
  if (json_object_update(json_object_get(question, "read"), read) != 0 && read)
    json_object_set(question, "read", read);
  return true;
}

static bool read_part(merger *self, const char *path, pw_error *error) {
  json_t *document = pw_document_read(path, NULL, error);
  if (!document) return false;
  PW_PUSH(self->parts, (saved){.path = path, .document = document});
  return pw_document_check(document, path, error) && read_shards(self, error) &&
         (self->parts.count == 1 || admit(self->parts.items, &PW_LAST(self->parts), error));
}

/* Shards run side by side, so time and memory are those of the one that took most. */
static void add_part(json_t *whole, json_t *part) {
  json_t *seconds = json_object_get(part, "seconds");
  for (void *at = json_object_iter(seconds); at; at = json_object_iter_next(seconds, at))
    pw_merge_greatest(json_object_get(whole, "seconds"), seconds, json_object_iter_key(at));
  pw_merge_greatest(whole, part, "peak_memory");
  if (json_is_true(json_object_get(part, "interrupted")))
    pw_json_set(whole, "interrupted", json_true());
  pw_merge_ending(whole, part);
  static const char *const notes[] = {"warnings", "gaps", "bounds", "assumptions"};
  for (size_t i = 0; i < PW_COUNT(notes); i++)
    pw_merge_lists(whole, part, notes[i], (const char *const[]){NULL}, NULL, NULL);
  if (strcmp(pw_json_string_at(whole, "command"), "bugs") == 0)
    pw_merge_bugs(whole, part);
  else
    pw_merge_output(whole, part);
}

/* Drops from the doubted list each finding that another shard has put in the surer list. */
static void drop_doubted(json_t *whole, const char *surer_key, const char *doubted_key) {
  json_t *surer = json_object_get(whole, surer_key), *doubted = json_object_get(whole, doubted_key);
  for (size_t i = 0; i < json_array_size(surer); i++) {
    for (size_t j = json_array_size(doubted); j-- > 0;) {
      if (pw_merge_by_place(json_array_get(surer, i), json_array_get(doubted, j)) != 0) continue;
      pw_merge_counts(json_array_get(surer, i), json_array_get(doubted, j), "paths");
      json_array_remove(doubted, j);
    }
  }
}

/* A fingerprint ends in a count of the findings that look alike, and each shard saw only some. */
static void recount_fingerprints(json_t *whole) {
  static const char *const keys[] = {"findings", "ignored", "known", "unconfirmed", "possible"};
  json_t *all = json_array();
  for (size_t i = 0; i < PW_COUNT(keys); i++) {
    if (strcmp(keys[i], "unconfirmed") == 0) pw_merge_sort(all, pw_merge_by_place);
    json_array_extend(all, json_object_get(whole, keys[i]));
  }
  pw_map seen = {0};
  for (size_t i = 0; i < json_array_size(all); i++) {
    const char *print = pw_json_string_at(json_array_get(all, i), "fingerprint");
    size_t size = strcspn(print, ":");
    if (!print[size]) continue;
    size_t count = ++*pw_map_at(&seen, pw_hash_bytes(print, size));
    pw_json_set(json_array_get(all, i), "fingerprint",
                json_sprintf("%.*s:%zu", (int)size, print, count));
  }
  pw_map_free(&seen);
  json_decref(all);
}

static void set_shards(const merger *self, json_t *whole) {
  unsigned long count = self->parts.items[0].count;
  pw_text held = {0};
  for (unsigned long shard = 1; shard <= count; shard++)
    if (pw_map_find(&self->holders, shard))
      pw_text_format(&held, "%s%lu", held.size ? "," : "", shard);
  pw_text_format(&held, "/%lu", count);
  pw_json_set(whole, "shard", pw_json_text(self->holders.count < count ? held.bytes : NULL));
  pw_text_free(&held);
}

static int compare_parts(const void *left, const void *right) {
  const saved *a = left, *b = right;
  return (a->first > b->first) - (a->first < b->first);
}

static json_t *combine(merger *self) {
  json_t *question = json_object_get(self->parts.items[0].document, "question");
  qsort(self->parts.items, self->parts.count, sizeof(saved), compare_parts);
  json_t *whole = json_incref(self->parts.items[0].document);
  for (size_t i = 1; i < self->parts.count; i++) add_part(whole, self->parts.items[i].document);
  if (!self->parts.items[0].count) return whole;
  drop_doubted(whole, "findings", "unconfirmed");
  drop_doubted(whole, "findings", "possible");
  drop_doubted(whole, "unconfirmed", "possible");
  recount_fingerprints(whole);
  set_shards(self, whole);
  if (json_object_get(whole, "unseen")) pw_misses_conclude(whole, !pw_json_has(whole, "shard"));
  if (question)
    json_object_set(whole, "question", pw_json_has(whole, "shard") ? question : json_null());
  return whole;
}

json_t *pw_merge_files(const char *const *paths, size_t count, pw_error *error) {
  merger self = {0};
  bool is_read = count || pw_error_set(error, "no result to read; name a file that --json wrote");
  for (size_t i = 0; is_read && i < count; i++) is_read = read_part(&self, paths[i], error);
  json_t *whole = is_read && self.parts.count ? combine(&self) : NULL;
  if (whole) pw_conclusion_record_shards(whole);
  for (size_t i = 0; i < self.parts.count; i++) json_decref(self.parts.items[i].document);
  PW_RELEASE(self.parts);
  pw_map_free(&self.holders);
  return whole;
}
