#include "library/analysis/shard_question.h"

#include "base/tunables.h"
#include "library/analysis/corpus_option.h"
#include "library/analysis/digest.h"

#include <inttypes.h>
#include <string.h>

static void set_hash(json_t *object, const char *name, uint64_t hash) {
  json_t *key = pw_json_text(name);
  pw_json_set(object, json_string_value(key), json_sprintf("%016" PRIx64, hash));
  json_decref(key);
}

static uint64_t hash_text(const char *text) { return pw_hash_bytes(text, strlen(text)); }

static uint64_t hash_list(const pw_strings *list) {
  uint64_t hash = 0;
  for (size_t i = 0; i < list->count; i++) hash = pw_hash_mix(hash, hash_text(list->items[i]));
  return hash;
}

/* For lists whose order and repeats mean nothing. A comma also separates items. */
static uint64_t hash_set(const pw_strings *list) {
  pw_map seen = {0};
  uint64_t hash = 0;
  for (size_t i = 0; i < list->count; i++) {
    for (const char *at = list->items[i]; *(at += strspn(at, ",")); at += strcspn(at, ",")) {
      uint64_t item = pw_hash_bytes(at, strcspn(at, ","));
      if (!(*pw_map_at(&seen, item))++) hash += item;
    }
  }
  pw_map_free(&seen);
  return hash;
}

typedef struct option_hash {
  const char *option;
  uint64_t hash; /* 0 if it is not given */
} option_hash;

static json_t *question_of(const option_hash *hashes, size_t count, json_t *files) {
  json_t *options = json_object();
  for (size_t i = 0; i < count; i++)
    if (hashes[i].hash) set_hash(options, hashes[i].option, hashes[i].hash);
  pw_text tuning = {0};
  pw_tunables_describe_changes(&tuning);
  if (tuning.size) set_hash(options, "PATHWISE_TUNE", hash_text(tuning.bytes));
  pw_text_free(&tuning);
  return json_pack("{so so}", "options", options, "files", files);
}

static uint64_t hash_contents(const pw_strings *paths) {
  uint64_t hash = hash_list(paths);
  for (size_t i = 0; i < paths->count; i++)
    hash = pw_hash_mix(hash, pw_digest_file(paths->items[i]) ^ pw_digest_folder(paths->items[i]));
  return hash;
}

json_t *pw_shard_question_of_bugs(const pw_settings *settings) {
  if (!settings->shard) return json_null();
  const pw_beam_flags *beam = &settings->language.beam;
  uint64_t environment = 0;
  for (size_t i = 0; i < beam->settings.count; i++)
    environment = pw_hash_mix(environment, pw_digest_file(beam->settings.items[i]));
  const option_hash hashes[] = {
      {"--call", hash_list(&settings->bugs.calls)},
      {"--size", settings->sizes.count ? pw_hash_mix(hash_list(&settings->sizes), settings->size)
                                       : settings->size},
      {"--depth", settings->bugs.depth},
      {"--check", hash_set(&settings->checks)},
      {"--no-confirm", settings->bugs.no_confirm},
      {"--max-inputs", settings->bugs.max_inputs},
      {"--seed", settings->seed},
      {"--baseline", pw_digest_file(settings->baseline)},
      /* Shards that share a corpus each find it as the others have left it. */
      {"--corpus",
       pw_digest_folder(pw_corpus_option_is_updated(settings) ? NULL : settings->corpus)},
      {"--compile-commands", pw_digest_build(settings->language.c.compile_commands)},
      {"--env", hash_list(&settings->language.c.variables)},
      {"--file", hash_contents(&settings->language.c.files)},
      {"-I, -D, -L or -l", hash_list(&settings->flags)},
      {"--module", hash_list(&beam->modules)},
      {"--check-specs", beam->check_specs},
      {"--any-term", beam->any_term},
      {"--reorderings", beam->reorderings},
      {"--allow-raises", beam->allow_raises},
      {"--allow", hash_set(&beam->allowed)},
      {"--stub", hash_list(&beam->stubs)},
      {"--start", hash_list(&beam->started)},
      {"--setup", hash_list(&beam->setups)},
      {"--concrete", hash_set(&beam->concrete)},
      {"--code-path", hash_list(&beam->code_path)},
      {"--app-env", environment}};
  json_t *files = json_object();
  for (size_t i = 0; i < settings->files.count; i++)
    set_hash(files, settings->files.items[i],
             pw_digest_sources(settings->files.items[i], &settings->flags));
  return question_of(hashes, PW_COUNT(hashes), files);
}

/* Hashes the inputs inside the root that are not in `known`, by name. Returns one hash for those
 * outside, whose folders may differ from machine to machine. */
static uint64_t hash_inputs(const pw_application *application, const json_t *known, json_t *files) {
  pw_strings paths = application->inputs(application);
  uint64_t outside = 0;
  for (size_t i = 0; i < paths.count; i++) {
    const char *path = paths.items[i], *name = application->relative(application, path);
    if (*name != '/' && !json_object_get(known, name))
      set_hash(files, name, pw_digest_file(path));
    else if (*name == '/' && !known)
      outside += pw_hash_mix(hash_text(strrchr(path, '/')), pw_digest_file(path));
  }
  PW_RELEASE(paths);
  return outside;
}

/* A library outside the application counts without its path, which may differ between machines. */
static uint64_t hash_libraries(const pw_application *application) {
  const pw_strings *folders = application->identity.libraries;
  uint64_t hash = 0;
  for (size_t i = 0; i < folders->count; i++) {
    const char *name = application->relative(application, folders->items[i]);
    hash += hash_text(*name == '/' ? "/" : name);
  }
  return hash;
}

/* --check is compared in the result itself, and --entry through the entry points. */
json_t *pw_shard_question_of_output(const pw_settings *settings,
                                    const pw_application *application) {
  if (!settings->shard) return json_null();
  const option_hash hashes[] = {{"--exclude", hash_set(&settings->output.php.excludes)},
                                {"--library", hash_libraries(application)},
                                {"--templates", hash_set(&settings->output.php.templates)},
                                {"--define", hash_list(&settings->output.php.defines)},
                                {"--ini", hash_list(&settings->output.php.ini)},
                                {"--prepend", pw_digest_file(application->identity.prepended)},
                                {"--untrusted", hash_set(&settings->output.untrusted)},
                                {"--source", hash_set(&settings->output.sources)},
                                {"--sanitizer", hash_list(&settings->output.sanitizers)},
                                {"--confirm", settings->output.confirm},
                                {"--baseline", pw_digest_file(settings->baseline)}};
  json_t *files = json_object(), *question = question_of(hashes, PW_COUNT(hashes), files);
  set_hash(question, "outside", hash_inputs(application, NULL, files));
  set_hash(question, "entries", application->identity.entries_digest);
  return question;
}

void pw_shard_question_add_read(json_t *question, const pw_application *application) {
  if (!json_is_object(question)) return;
  json_t *read = json_object();
  hash_inputs(application, json_object_get(question, "files"), read);
  pw_json_set(question, "read", read);
}
