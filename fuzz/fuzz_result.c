/* Saved results: read, merged, rendered in every form, and used as --baseline and --from.
 *
 * An input that is a JSON array stands for several shards. Random bytes are rarely JSON, so most
 * mutations change one value of the document. */
#include "base/os/files.h"
#include "base/random.h"
#include "explore/call/call.h"
#include "fuzz.h"
#include "report/document/document.h"
#include "report/document/triage.h"
#include "report/html.h"
#include "report/merge/merge.h"
#include "report/sarif.h"
#include "report/terminal/result.h"
#include "worst/methods/saved.h"

#include <string.h>
#include <unistd.h>

enum { MOST_PARTS = 3 };

static void check_json(void (*write)(const json_t *, pw_text *), const json_t *document) {
  pw_text text = {0};
  write(document, &text);
  json_t *again = json_loadb(text.bytes, text.size, JSON_ALLOW_NUL | JSON_DECODE_INT_AS_REAL, NULL);
  REQUIRE(again);
  json_decref(again);
  pw_text_free(&text);
}

static void render(const json_t *document) {
  pw_terminal terminal = {0};
  pw_terminal_show_result(&terminal, document);
  REQUIRE(!strchr(pw_text_string(&terminal.text), '\033'));
  pw_terminal_free(&terminal);
  pw_text page = {0};
  pw_html_write(document, &page);
  pw_text_free(&page);
  check_json(pw_json_write, document);
  check_json(pw_sarif_write, document);
  pw_conclusion_of(document);
}

static void reuse(const json_t *document) {
  json_t *fresh = json_pack("{s[{ss}]}", "findings", "kind", "xss");
  pw_triage_apply(fresh, document, NULL);
  json_decref(fresh);
  pw_call call;
  pw_inputs inputs;
  pw_recipes recipes = {0};
  pw_error error;
  if (pw_call_parse(pw_json_string_at(document, "call"), &call, &error) &&
      pw_call_describe(&call, 5, &inputs, &error))
    pw_saved_read(json_object_get(document, "learned"), &inputs, &recipes, &error);
  for (size_t i = 0; i < recipes.count; i++) pw_recipe_free(&recipes.items[i]);
  PW_RELEASE(recipes);
  pw_call_free(&call);
}

/* The path of a nameless file that now holds the bytes. */
static const char *save(size_t part, const void *bytes, size_t size) {
  static char paths[MOST_PARTS][32];
  if (!*paths[part]) snprintf(paths[part], sizeof paths[part], "/dev/fd/%d", fileno(tmpfile()));
  REQUIRE(pw_files_write(paths[part], bytes, size, NULL));
  return paths[part];
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  const char *paths[MOST_PARTS];
  json_t *parts = size && *data == '[' ? json_loadb((const char *)data, size, 0, NULL) : NULL;
  size_t count = PW_MIN(json_array_size(parts), MOST_PARTS);
  for (size_t i = 0; i < count; i++) {
    char *text = json_dumps(json_array_get(parts, i), JSON_ENCODE_ANY);
    paths[i] = save(i, text, strlen(text));
    free(text);
  }
  json_decref(parts);
  if (!count) paths[count++] = save(0, data, size);
  pw_error error;
  json_t *document = pw_merge_files(paths, count, &error);
  if (!document) return 0;
  render(document);
  reuse(document);
  json_decref(document);
  return 0;
}

/* Mutation. */

typedef struct member {
  json_t *parent, *value;
  const char *key; /* NULL in an array */
  size_t index;
} member;

typedef PW_VECTOR(member) members;

static void list_members(json_t *parent, members *all) {
  const char *key;
  size_t index;
  json_t *value;
  json_object_foreach(parent, key, value) {
    PW_PUSH(*all, (member){parent, value, key, 0});
    list_members(value, all);
  }
  json_array_foreach(parent, index, value) {
    PW_PUSH(*all, (member){parent, value, NULL, index});
    list_members(value, all);
  }
}

/* An edge case, a copy of another member, or NULL for none. */
static json_t *replacement(const members *all, pw_random *random) {
  static const char *const edges[] = {"null",
                                      "true",
                                      "false",
                                      "0",
                                      "1",
                                      "-1",
                                      "2147483648",
                                      "9223372036854775807",
                                      "0.5",
                                      "1e308",
                                      "-1e308",
                                      "\"\"",
                                      "[]",
                                      "{}",
                                      "[{}]",
                                      "-9223372036854775808",
                                      "[0]",
                                      "[[]]",
                                      "\"\\u001b%s\u00e9</script>\""};
  size_t choice = pw_random_below(random, 2 * PW_COUNT(edges));
  if (choice < PW_COUNT(edges)) return json_loads(edges[choice], JSON_DECODE_ANY, NULL);
  return choice % 4 ? json_deep_copy(all->items[pw_random_below(random, all->count)].value) : NULL;
}

static void change_one(json_t *document, pw_random *random) {
  members all = {0};
  list_members(document, &all);
  if (!all.count) return;
  member chosen = all.items[pw_random_below(random, all.count)];
  json_t *value = replacement(&all, random);
  if (chosen.key && value)
    json_object_set_new(chosen.parent, chosen.key, value);
  else if (chosen.key)
    json_object_del(chosen.parent, chosen.key);
  else if (value)
    json_array_set_new(chosen.parent, chosen.index, value);
  else
    json_array_remove(chosen.parent, chosen.index);
  PW_RELEASE(all);
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed) {
  pw_random random = {seed};
  json_t *document = seed % 4 ? json_loadb((const char *)data, size, 0, NULL) : NULL;
  if (!document) return LLVMFuzzerMutate(data, size, room);
  for (uint64_t left = 1 + pw_random_below(&random, 4); left; left--) change_one(document, &random);
  size = json_dumpb(document, (char *)data, room, JSON_COMPACT);
  json_decref(document);
  return PW_MIN(size, room);
}
