#include "base/os/files.h"
#include "lang/php/project/listing.h"
#include "lang/php/project/text.h"
#include "lang/php/syntax/parse.h"

#include <errno.h>
#include <limits.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

typedef struct slot {
  pw_php_file file;
  pthread_mutex_t parsing;
  atomic_bool is_parsed;
  atomic_bool is_input; /* it is listed, named or read, and not only known to exist */
  struct slot *text;    /* the same file as text, or NULL */
} slot;

typedef struct answer {
  pw_php_presence presence;
  slot *file;       /* if it is one */
  const char *real; /* of a file or a folder */
} answer;

typedef PW_VECTOR(slot *) slots;

/* What changes while workers run. */
typedef struct cache {
  pthread_mutex_t lock;
  pw_arena arena;
  pw_names asked;
  PW_VECTOR(answer) answers; /* by number in `asked` */
  slots unlisted;            /* their indexes follow those of the listed files */
} cache;

struct pw_php_program {
  pw_php_listing listing;
  pw_php_deployment deployment;
  bool short_open_tag;
  slots listed;
  pw_strings paths;
  PW_VECTOR(uint32_t) entries;
  const pw_strings *templates; /* globs */
  uint64_t entries_digest;
  cache *cache;
};

/* Files. */

static answer remember(cache *known, const char *path, answer found) {
  if (pw_names_intern(&known->asked, path, strlen(path)) == known->answers.count)
    PW_PUSH(known->answers, found);
  return found;
}

static const answer *recall(const cache *known, const char *path) {
  uint32_t number = pw_names_find(&known->asked, path, strlen(path));
  return number == PW_NO_NAME ? NULL : &known->answers.items[number];
}

static slot *add_slot(pw_php_program *program, slots *list, const char *path, bool is_library) {
  cache *known = program->cache;
  slot *added = pw_arena_new(&known->arena, 1, sizeof *added);
  added->file.index = (uint32_t)(program->listed.count + known->unlisted.count);
  added->file.path = pw_arena_copy(&known->arena, path, strlen(path));
  added->file.name = pw_php_listing_name(&program->listing, added->file.path);
  added->file.is_library = is_library;
  added->file.is_named = program->listing.only;
  added->is_input = list == &program->listed;
  pthread_mutex_init(&added->parsing, NULL);
  PW_PUSH(*list, added);
  return added;
}

static answer add_file(pw_php_program *program, slots *list, const char *path, bool is_library) {
  slot *added = add_slot(program, list, path, is_library);
  return remember(program->cache, path, (answer){PW_PHP_IS_FILE, added, added->file.path});
}

static bool is_utf16(const pw_text *content) {
  static const char *const starts[] = {"\xff\xfe", "\xfe\xff"}, *const tags[] = {"<\0?\0",
                                                                                 "\0<\0?"};
  for (size_t i = 0; i < PW_COUNT(starts); i++)
    if ((content->size >= 2 && memcmp(content->bytes, starts[i], 2) == 0) ||
        (content->size >= 4 && memcmp(content->bytes, tags[i], 4) == 0))
      return true;
  return false;
}

static bool read_and_parse(const pw_php_program *program, pw_php_file *file, pw_text *content,
                           pw_error *error) {
  if (!pw_files_read(file->path, PW_PHP_MAX_SOURCE, content, error))
    return pw_error_set(error, "%s", pw_php_program_relative(program, error->message));
  if (file->is_text) {
    if (content->size > PW_PHP_LARGEST_TEXT || strlen(pw_text_string(content)) < content->size)
      return pw_error_set(error, "%s: too large for a template, or not text", file->name);
    pw_php_cut_text(pw_text_string(content), content->size, &file->tree);
    return true;
  }
  if (is_utf16(content))
    return pw_error_set(
        error, "%s:1: this file is in UTF-16, which PHP cannot run; save it as UTF-8", file->name);
  pw_php_source source = {.name = file->name,
                          .bytes = pw_text_string(content),
                          .size = content->size,
                          .short_open_tag = program->short_open_tag};
  return pw_php_parse(&source, &file->tree, error);
}

static const pw_php_file *parsed(const pw_php_program *program, slot *held) {
  if (atomic_load_explicit(&held->is_parsed, memory_order_acquire)) return &held->file;
  pthread_mutex_lock(&held->parsing);
  if (!atomic_load(&held->is_parsed)) {
    pw_text content = {0};
    pw_error error;
    held->is_input = true;
    if (!read_and_parse(program, &held->file, &content, &error))
      held->file.error =
          pw_arena_copy(&held->file.tree.arena, error.message, strlen(error.message));
    pw_text_free(&content);
    atomic_store(&held->is_parsed, true);
  }
  pthread_mutex_unlock(&held->parsing);
  return &held->file;
}

static slot *slot_at(const pw_php_program *program, uint32_t index) {
  if (index < program->listed.count) return program->listed.items[index];
  cache *known = program->cache;
  size_t rest = index - program->listed.count;
  pthread_mutex_lock(&known->lock);
  slot *found = rest < known->unlisted.count ? known->unlisted.items[rest] : NULL;
  pthread_mutex_unlock(&known->lock);
  return found;
}

const pw_php_file *pw_php_program_file(const pw_php_program *program, uint32_t index) {
  slot *found = slot_at(program, index);
  return found ? parsed(program, found) : NULL;
}

const char *pw_php_program_name(const pw_php_program *program, uint32_t index) {
  const slot *found = slot_at(program, index);
  return found ? found->file.name : NULL;
}

/* Paths. The lock is held. */

static answer look_up(pw_php_program *program, const char *path);

static answer look_at_real(pw_php_program *program, const char *real) {
  const answer *known = recall(program->cache, real);
  if (known) return *known;
  struct stat status;
  pw_php_owner owner = pw_php_listing_owner(&program->listing, real);
  if (owner == PW_PHP_OWNER_NONE || stat(real, &status) != 0)
    return (answer){.presence = PW_PHP_OUTSIDE};
  if (S_ISREG(status.st_mode))
    return add_file(program, &program->cache->unlisted, real, owner == PW_PHP_OWNER_LIBRARY);
  if (!S_ISDIR(status.st_mode)) return (answer){.presence = PW_PHP_OUTSIDE};
  return (answer){PW_PHP_IS_FOLDER, NULL,
                  pw_arena_copy(&program->cache->arena, real, strlen(real))};
}

/* Nothing is at the path. That is certain only if the nearest folder that exists is ours. */
static answer look_above(pw_php_program *program, const char *path) {
  char folder[PATH_MAX], *slash;
  struct stat status;
  size_t size = strlen(path);
  if (size >= sizeof folder || *path != '/') return (answer){.presence = PW_PHP_OUTSIDE};
  memcpy(folder, path, size + 1);
  while (lstat(folder, &status) != 0 && (slash = strrchr(folder, '/')) != folder) *slash = '\0';
  bool is_ours = strlen(folder) < size && look_up(program, folder).presence != PW_PHP_OUTSIDE;
  return (answer){.presence = is_ours ? PW_PHP_MISSING : PW_PHP_OUTSIDE};
}

/* An application that names the place where it is installed, such as /var/lib/NAME/lib/a.php, means
 * its own lib/a.php if its folder is called NAME. Not so under /etc, where its settings are. */
static answer look_at_home(pw_php_program *program, const char *path) {
  const char *root = program->listing.root, *name = strrchr(root, '/');
  size_t size = strlen(name);
  answer found = {.presence = PW_PHP_OUTSIDE};
  if (size < 2 || strncmp(path, "/etc/", 5) == 0 ||
      pw_php_listing_name(&program->listing, path) != path)
    return found;
  const char *at = strstr(path, name);
  while (at && at[size] != '/') at = strstr(at + 1, name);
  char moved[PATH_MAX], real[PATH_MAX];
  bool fits = at && !strstr(at, "/..") &&
              (size_t)snprintf(moved, sizeof moved, "%s%s", root, at + size) < sizeof moved;
  if (!fits) return found;
  if (realpath(moved, real)) return look_at_real(program, real);
  /* An installation has folders of its own at the top, such as one for its data. */
  *strrchr(moved, '/') = '\0';
  bool is_missing = strlen(moved) > strlen(root) + 1 && realpath(moved, real) &&
                    look_at_real(program, real).presence == PW_PHP_IS_FOLDER;
  return (answer){.presence = is_missing ? PW_PHP_MISSING : PW_PHP_OUTSIDE};
}

/* Likewise /usr/share/php/Shop/autoload.php means a library's Shop/autoload.php. The tail must
 * follow a folder with the library's name, or else be a PHP file with a folder of its own. */
static answer look_in_library(pw_php_program *program, const char *library, const char *path) {
  const char *name = strrchr(library, '/'), *last = strrchr(path, '/');
  size_t size = strlen(name);
  for (const char *tail = path; tail; tail = strchr(tail + 1, '/')) {
    bool follows_name = (size_t)(tail - path) >= size && !strncmp(tail - size, name, size);
    char moved[PATH_MAX], real[PATH_MAX];
    if ((follows_name || (tail != last && pw_php_has_php_extension(last))) &&
        (size_t)snprintf(moved, sizeof moved, "%s%s", library, tail) < sizeof moved &&
        realpath(moved, real))
      return look_at_real(program, real);
  }
  return (answer){.presence = PW_PHP_OUTSIDE};
}

static answer look_in_libraries(pw_php_program *program, const char *path) {
  const pw_php_listing *listing = &program->listing;
  answer found = {.presence = PW_PHP_OUTSIDE};
  if (*path != '/' || !strncmp(path, "/etc/", 5) || pw_php_listing_name(listing, path) != path)
    return found;
  for (size_t i = 0; i < listing->libraries.count && found.presence == PW_PHP_OUTSIDE; i++)
    found = look_in_library(program, listing->libraries.items[i], path);
  return found;
}

static answer look_up(pw_php_program *program, const char *path) {
  const answer *known = recall(program->cache, path);
  if (known) return *known;
  char real[PATH_MAX];
  answer found = realpath(path, real) ? look_at_real(program, real) : look_above(program, path);
  if (found.presence == PW_PHP_OUTSIDE) found = look_at_home(program, path);
  if (found.presence == PW_PHP_OUTSIDE) found = look_in_libraries(program, path);
  return remember(program->cache, path, found);
}

/* A library's own folder, by the place where it is installed. That says nothing of what is missing
 * there, so look_up does not know it. */
static answer look_at_library(pw_php_program *program, const char *path) {
  const pw_php_listing *listing = &program->listing;
  for (size_t i = 0; !strncmp(path, "/usr/", 5) && i < listing->libraries.count; i++)
    if (!strcmp(strrchr(path, '/'), strrchr(listing->libraries.items[i], '/')))
      return look_up(program, listing->libraries.items[i]);
  return (answer){.presence = PW_PHP_OUTSIDE};
}

static answer ask(pw_php_program *program, const char *path) {
  pthread_mutex_lock(&program->cache->lock);
  answer found = look_up(program, path);
  if (found.presence == PW_PHP_OUTSIDE) found = look_at_library(program, path);
  pthread_mutex_unlock(&program->cache->lock);
  return found;
}

pw_php_presence pw_php_program_probe(pw_php_program *program, const char *path) {
  return ask(program, path).presence;
}

const pw_php_file *pw_php_program_load(pw_php_program *program, const char *path) {
  slot *found = ask(program, path).file;
  return found ? parsed(program, found) : NULL;
}

const char *pw_php_program_real_path(pw_php_program *program, const char *path) {
  return ask(program, path).real;
}

static bool is_named_template(const pw_php_program *program, const char *name) {
  for (size_t i = 0; i < program->templates->count; i++)
    if (pw_php_listing_fits(program->templates->items[i], name)) return true;
  return false;
}

const pw_php_file *pw_php_program_load_text(pw_php_program *program, const char *path) {
  slot *found = ask(program, path).file;
  if (!found ||
      (pw_php_is_data_file(found->file.path) && !is_named_template(program, found->file.name)))
    return NULL;
  pthread_mutex_lock(&program->cache->lock);
  if (!found->text) {
    found->text =
        add_slot(program, &program->cache->unlisted, found->file.path, found->file.is_library);
    found->text->file.is_text = true;
  }
  pthread_mutex_unlock(&program->cache->lock);
  const pw_php_file *text = parsed(program, found->text);
  return text->error ? NULL : text;
}

static int compare_files(const void *left, const void *right) {
  return strcmp((*(const pw_php_file *const *)left)->name,
                (*(const pw_php_file *const *)right)->name);
}

/* HTML that no page has read is mostly served as it is, and may be a report. */
static bool is_static_page(pw_php_program *program, const char *path) {
  if (strcmp(pw_php_ending_of(path), ".html") != 0) return false;
  const slot *found = ask(program, path).file;
  return !found || !found->text;
}

pw_php_files pw_php_program_templates(pw_php_program *program, const pw_names *endings) {
  const pw_php_listing *listing = &program->listing;
  pw_php_files templates = {0};
  for (size_t i = 0; i < listing->own.count + listing->others.count; i++) {
    const char *path = i < listing->own.count ? listing->own.items[i]
                                              : listing->others.items[i - listing->own.count];
    const char *ending = pw_php_ending_of(path);
    bool is_template = program->templates->count
                           ? is_named_template(program, pw_php_listing_name(listing, path))
                           : !is_static_page(program, path) &&
                                 pw_names_find(endings, ending, strlen(ending)) != PW_NO_NAME;
    const pw_php_file *text = is_template ? pw_php_program_load_text(program, path) : NULL;
    if (text) PW_PUSH(templates, text);
  }
  if (templates.count)
    qsort((void *)templates.items, templates.count, sizeof(const pw_php_file *), compare_files);
  return templates;
}

bool pw_php_program_read(pw_php_program *program, const char *path, size_t limit,
                         pw_text *content) {
  slot *found = ask(program, path).file;
  if (found) found->is_input = true;
  return found && pw_files_read(found->file.path, limit, content, &(pw_error){0});
}

/* Opening. */

/* A file that the user named is read wherever it is. NULL if it is not a file. */
static slot *adopt(pw_php_program *program, const char *folder, const char *name) {
  char real[PATH_MAX];
  struct stat status;
  const char *path =
      *name == '/' ? name : pw_arena_format(&program->listing.arena, "%s/%s", folder, name);
  if (!realpath(path, real) || stat(real, &status) != 0 || !S_ISREG(status.st_mode)) return NULL;
  const answer *known = recall(program->cache, real);
  slot *found = known ? known->file : add_file(program, &program->cache->unlisted, real, true).file;
  if (found) found->is_input = true;
  return found;
}

static bool read_settings(pw_arena *arena, const char *option, const pw_strings *texts,
                          const pw_php_setting **result, pw_error *error) {
  pw_php_setting *settings = pw_arena_new(arena, texts->count + 1, sizeof *settings);
  *result = settings;
  for (size_t i = 0; i < texts->count; i++) {
    const char *text = texts->items[i], *equals = strchr(text, '=');
    if (!equals || equals == text)
      return pw_error_set(error, "%s takes NAME=VALUE, not '%s'", option, text);
    settings[i] = (pw_php_setting){pw_arena_copy(arena, text, (size_t)(equals - text)), equals + 1};
  }
  return true;
}

static bool is_off(const char *value) {
  static const char *const words[] = {"", "0", "off", "no", "false", "none"};
  for (size_t i = 0; value && i < PW_COUNT(words); i++)
    if (strcasecmp(value, words[i]) == 0) return true;
  return false;
}

static bool deploy(pw_php_program *program, const pw_php_flags *flags, pw_error *error) {
  pw_php_deployment *deployment = &program->deployment;
  pw_arena *arena = &program->listing.arena;
  *deployment = (pw_php_deployment){.root = program->listing.root,
                                    .define_count = flags->defines.count,
                                    .ini_count = flags->ini.count};
  if (!read_settings(arena, "--define", &flags->defines, &deployment->defines, error) ||
      !read_settings(arena, "--ini", &flags->ini, &deployment->ini, error))
    return false;
  program->short_open_tag = !is_off(pw_php_program_ini(program, "short_open_tag"));
  if (!flags->prepend) return true;
  slot *prepend = adopt(program, ".", flags->prepend);
  if (!prepend) prepend = adopt(program, deployment->root, flags->prepend);
  if (!prepend) return pw_error_set(error, "--prepend %s: no such file", flags->prepend);
  deployment->prepend = parsed(program, prepend);
  return !prepend->file.error || pw_error_set(error, "%s", prepend->file.error);
}

static bool refuse_entry(const pw_php_program *program, const char *glob, pw_error *error) {
  pw_strings names = {0};
  for (size_t i = 0; i < program->listing.own.count; i++)
    PW_PUSH(names, program->listed.items[i]->file.name);
  const char *meant = pw_text_suggest(glob, names.items, names.count);
  PW_RELEASE(names);
  if (meant) return pw_error_set(error, "--entry %s: no such file; did you mean %s?", glob, meant);
  return pw_error_set(error, "--entry %s: no PHP file has such a name, relative to %s", glob,
                      program->listing.root);
}

static bool choose_fitting(const pw_php_program *program, const char *glob, pw_map *chosen) {
  bool found = false;
  for (uint32_t i = 0; i < program->listing.own.count; i++)
    if (pw_php_listing_fits(glob, program->listed.items[i]->file.name))
      found |= pw_map_at(chosen, i) != NULL;
  return found;
}

static bool choose_entry(pw_php_program *program, const char *glob, pw_map *chosen) {
  slot *named = adopt(program, program->listing.root, glob);
  if (!named) return choose_fitting(program, glob, chosen);
  pw_map_at(chosen, named->file.index);
  return named->file.is_named = true;
}

static bool choose_entries(pw_php_program *program, const pw_php_flags *flags, pw_error *error) {
  const pw_strings *globs = &flags->entries;
  pw_map chosen = {0};
  bool found = globs->count || choose_fitting(program, "*", &chosen);
  for (size_t i = 0; found && i < globs->count; i++)
    found = choose_entry(program, globs->items[i], &chosen) ||
            refuse_entry(program, globs->items[i], error);
  size_t position = 0, parts = PW_MAX(flags->shard_count, 1);
  for (uint32_t i = 0; i < program->listed.count + program->cache->unlisted.count; i++) {
    if (!pw_map_find(&chosen, i)) continue;
    const char *name = pw_php_program_name(program, i);
    program->entries_digest =
        pw_hash_mix(program->entries_digest, pw_hash_bytes(name, strlen(name)));
    if (position++ % parts == flags->shard) PW_PUSH(program->entries, i);
  }
  pw_map_free(&chosen);
  return found;
}

static bool check_templates(const pw_php_program *program, pw_error *error) {
  const pw_php_listing *listing = &program->listing;
  for (size_t i = 0; i < program->templates->count; i++) {
    const char *glob = program->templates->items[i];
    bool fits = false;
    for (size_t j = 0; !fits && j < listing->others.count; j++)
      fits = pw_php_listing_fits(glob, pw_php_listing_name(listing, listing->others.items[j]));
    for (size_t j = 0; !fits && j < listing->own.count; j++)
      fits = pw_php_listing_fits(glob, program->listed.items[j]->file.name);
    if (!fits)
      return pw_error_set(error, "--templates %s: no file has such a name, relative to %s", glob,
                          listing->root);
  }
  return true;
}

static void add_listed(pw_php_program *program) {
  const pw_strings *own = &program->listing.own, *borrowed = &program->listing.borrowed;
  for (size_t i = 0; i < own->count; i++) add_file(program, &program->listed, own->items[i], false);
  for (size_t i = 0; i < borrowed->count; i++)
    add_file(program, &program->listed, borrowed->items[i], true);
  for (size_t i = 0, j = 0; i < own->count || j < borrowed->count;) {
    bool is_own =
        j == borrowed->count || (i < own->count && strcmp(own->items[i], borrowed->items[j]) < 0);
    const char *next = is_own ? own->items[i++] : borrowed->items[j++];
    PW_PUSH(program->paths, next);
  }
}

pw_php_program *pw_php_program_open(const char *path, const pw_php_flags *flags, pw_ledger *ledger,
                                    pw_error *error) {
  pw_php_program *program = pw_memory_new(1, sizeof *program);
  program->cache = pw_memory_new(1, sizeof *program->cache);
  pthread_mutex_init(&program->cache->lock, NULL);
  program->templates = &flags->templates;
  if (pw_php_listing_make(&program->listing, path, flags, ledger, error)) {
    add_listed(program);
    if (deploy(program, flags, error) && choose_entries(program, flags, error) &&
        check_templates(program, error))
      return program;
  }
  pw_php_program_close(program);
  return NULL;
}

static void free_slots(slots *list) {
  for (size_t i = 0; i < list->count; i++) {
    pw_php_tree_free(&list->items[i]->file.tree);
    pthread_mutex_destroy(&list->items[i]->parsing);
  }
  PW_RELEASE(*list);
}

void pw_php_program_close(pw_php_program *program) {
  if (!program) return;
  cache *known = program->cache;
  free_slots(&program->listed);
  free_slots(&known->unlisted);
  PW_RELEASE(known->answers);
  pw_names_free(&known->asked);
  pw_arena_free(&known->arena);
  pthread_mutex_destroy(&known->lock);
  free(known);
  PW_RELEASE(program->paths);
  PW_RELEASE(program->entries);
  pw_php_listing_free(&program->listing);
  free(program);
}

const pw_php_deployment *pw_php_program_deployment(const pw_php_program *program) {
  return &program->deployment;
}

const char *pw_php_program_ini(const pw_php_program *program, const char *name) {
  for (size_t i = program->deployment.ini_count; i-- > 0;)
    if (strcmp(program->deployment.ini[i].name, name) == 0) return program->deployment.ini[i].value;
  return NULL;
}

const char *const *pw_php_program_paths(const pw_php_program *program, size_t *count) {
  *count = program->paths.count;
  return program->paths.items;
}

const char *const *pw_php_program_other_paths(const pw_php_program *program, size_t *count) {
  *count = program->listing.others.count;
  return program->listing.others.items;
}

const char *pw_php_program_relative(const pw_php_program *program, const char *path) {
  return *path == '/' ? pw_php_listing_name(&program->listing, path) : path;
}

pw_strings pw_php_program_inputs(const pw_php_program *program) {
  pw_strings paths = {0};
  const slot *held;
  for (uint32_t i = 0; (held = slot_at(program, i)); i++)
    if (held->is_input) PW_PUSH(paths, held->file.path);
  return paths;
}

const pw_strings *pw_php_program_libraries(const pw_php_program *program) {
  return &program->listing.libraries;
}

uint64_t pw_php_program_entries_digest(const pw_php_program *program) {
  return program->entries_digest;
}

bool pw_php_program_is_one_file(const pw_php_program *program) { return program->listing.only; }

uint32_t pw_php_program_own_count(const pw_php_program *program) {
  return (uint32_t)program->listing.own.count;
}

const uint32_t *pw_php_program_entries(const pw_php_program *program, size_t *count) {
  *count = program->entries.count;
  return program->entries.items;
}
