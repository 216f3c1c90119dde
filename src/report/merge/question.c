#include "report/merge/question.h"

#include <string.h>

static bool is_same(const json_t *ours, const json_t *theirs, const char *key) {
  const json_t *a = json_object_get(ours, key), *b = json_object_get(theirs, key);
  return a == b || json_equal(a, b);
}

/* A key of `ours` that `theirs` lacks, or NULL. */
static const char *extra_key(const json_t *ours, const json_t *theirs) {
  for (void *at = json_object_iter((json_t *)ours); at;
       at = json_object_iter_next((json_t *)ours, at))
    if (!json_object_get(theirs, json_object_iter_key(at))) return json_object_iter_key(at);
  return NULL;
}

static const char *unshared_key(const json_t *ours, const json_t *theirs) {
  const char *key = extra_key(ours, theirs);
  return key ? key : extra_key(theirs, ours);
}

/* A key that both have, with different values; or NULL. */
static const char *changed_key(const json_t *ours, const json_t *theirs) {
  for (void *at = json_object_iter((json_t *)ours); at;
       at = json_object_iter_next((json_t *)ours, at)) {
    const char *key = json_object_iter_key(at);
    if (json_object_get(theirs, key) && !is_same(ours, theirs, key)) return key;
  }
  return NULL;
}

static bool same_names(const json_t *ours, const json_t *theirs, pw_error *difference) {
  const char *name = unshared_key(ours, theirs);
  return !name || pw_error_set(difference, "their files: only one has %s", name);
}

static bool same_contents(const json_t *ours, const json_t *theirs, const char *key,
                          pw_error *difference) {
  const char *name = changed_key(json_object_get(ours, key), json_object_get(theirs, key));
  /* Only `output` has entry points, and it hashes each file apart. */
  return !name ||
         pw_error_set(difference, "the contents of %s%s", name,
                      pw_json_has(ours, "entries") ? "" : ", or of a file that it includes");
}

static bool same_questions(const json_t *ours, const json_t *theirs, pw_error *difference) {
  const json_t *our_options = json_object_get(ours, "options"),
               *their_options = json_object_get(theirs, "options");
  const char *option = unshared_key(our_options, their_options);
  if (option || (option = changed_key(our_options, their_options)))
    return pw_error_set(difference, "%s", option);
  return same_names(json_object_get(ours, "files"), json_object_get(theirs, "files"), difference) &&
         same_contents(ours, theirs, "files", difference) &&
         same_contents(ours, theirs, "read", difference) &&
         (is_same(ours, theirs, "outside") ||
          pw_error_set(difference, "the files outside their folder")) &&
         (is_same(ours, theirs, "entries") || pw_error_set(difference, "their entry points"));
}

/* A new object with the `file` of each item of a list as its keys. */
static json_t *names_in(const json_t *document, const char *key) {
  const json_t *list = json_object_get(document, key);
  json_t *names = json_object();
  for (size_t i = 0; i < json_array_size(list); i++)
    pw_json_set(names, pw_json_string_at(json_array_get(list, i), "file"), json_true());
  return names;
}

/* Release 0.1.0 stored no question, but a shard of `output` that was not cut lists every file. */
static bool same_listed_files(const json_t *ours, const json_t *theirs, pw_error *difference) {
  if (pw_json_has(ours, "stopped_by") || pw_json_has(theirs, "stopped_by")) return true;
  json_t *our_names = names_in(ours, "files"), *their_names = names_in(theirs, "files");
  bool is_alike = same_names(our_names, their_names, difference);
  json_decref(our_names);
  json_decref(their_names);
  return is_alike;
}

bool pw_merge_same_members(const json_t *ours, const json_t *theirs, pw_error *difference) {
  static const char *const keys[] = {"command", "version", "language", "files",  "call",
                                     "size",    "depth",   "path",     "counted"};
  for (size_t i = 0; i < PW_COUNT(keys); i++) {
    /* A shard that ran out of time while compiling does not know all of its question. */
    if (!pw_json_has(ours, keys[i]) || !pw_json_has(theirs, keys[i])) continue;
    /* The `files` of `output` are part of its answer. */
    if (strcmp(keys[i], "files") == 0 && pw_json_has(ours, "path")) continue;
    if (!is_same(ours, theirs, keys[i])) return pw_error_set(difference, "`%s`", keys[i]);
  }
  return true;
}

bool pw_merge_same_question(const json_t *ours, const json_t *theirs, pw_error *difference) {
  if (pw_json_has(ours, "path") && !is_same(ours, theirs, "checks"))
    return pw_error_set(difference, "--check");
  if (pw_json_has(ours, "question") != pw_json_has(theirs, "question"))
    return pw_error_set(difference, "the release of pathwise that wrote them");
  if (!pw_json_has(ours, "question")) return same_listed_files(ours, theirs, difference);
  return same_questions(json_object_get(ours, "question"), json_object_get(theirs, "question"),
                        difference);
}
