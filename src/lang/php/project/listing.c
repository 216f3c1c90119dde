#include "lang/php/project/listing.h"

#include "base/text.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <limits.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

/* What follows the folder in the path: "" for the folder itself, NULL if it is not inside. */
static const char *below(const char *folder, const char *path) {
  size_t size = folder[1] ? strlen(folder) : 0;
  if (strncmp(path, folder, size) != 0) return NULL;
  return path[size] == '/' ? path + size + 1 : path[size] ? NULL : "";
}

const char *pw_php_listing_name(const pw_php_listing *listing, const char *path) {
  const char *name = below(listing->root, path);
  return name ? name : path;
}

bool pw_php_listing_fits(const char *glob, const char *name) {
  while (strncmp(glob, "./", 2) == 0) glob += 2;
  size_t size = strlen(glob);
  while (size > 1 && glob[size - 1] == '/') size--;
  if (strncmp(glob, name, size) == 0 && (!name[size] || name[size] == '/')) return true;
  char *pattern = pw_memory_copy(glob, size);
  bool fits = fnmatch(pattern, name, FNM_LEADING_DIR) == 0 ||
              (strncmp(pattern, "**/", 3) == 0 && pw_php_listing_fits(pattern + 3, name));
  free(pattern);
  return fits;
}

/* As in .gitignore, a glob without a slash applies at any depth. */
static bool excludes(const char *glob, const char *name) {
  for (const char *tail = name; !pw_php_listing_fits(glob, tail); tail++) {
    tail = strchr(tail, '/');
    if (!tail || glob[strcspn(glob, "/")]) return false;
  }
  return true;
}

static bool is_excluded(const pw_php_listing *listing, const char *path) {
  const char *name = below(listing->root, path);
  for (size_t i = 0; name && *name && i < listing->excludes->count; i++)
    if (excludes(listing->excludes->items[i], name)) return true;
  return false;
}

pw_php_owner pw_php_listing_owner(const pw_php_listing *listing, const char *path) {
  if (listing->only && strcmp(path, listing->only) == 0) return PW_PHP_OWNER_APPLICATION;
  if (is_excluded(listing, path)) return PW_PHP_OWNER_NONE;
  bool is_own = !listing->only && below(listing->root, path);
  for (size_t i = 0; i < listing->libraries.count; i++) {
    const char *library = listing->libraries.items[i];
    if (below(library, path) && !(is_own && below(library, listing->root)))
      return PW_PHP_OWNER_LIBRARY;
  }
  return is_own ? PW_PHP_OWNER_APPLICATION : PW_PHP_OWNER_NONE;
}

bool pw_php_has_php_extension(const char *name) {
  const char *dot = strrchr(name, '.');
  return dot && (strcasecmp(dot, ".php") == 0 || strcasecmp(dot, ".phtml") == 0 ||
                 strcasecmp(dot, ".inc") == 0);
}

static const char *join(pw_php_listing *listing, const char *folder, const char *name) {
  return pw_arena_format(&listing->arena, "%s/%s", folder[1] ? folder : "", name);
}

static int type_of(DIR *folder, const struct dirent *entry) {
  struct stat status;
  if (entry->d_type != DT_UNKNOWN) return entry->d_type;
  if (fstatat(dirfd(folder), entry->d_name, &status, AT_SYMLINK_NOFOLLOW) != 0) return DT_UNKNOWN;
  return IFTODT(status.st_mode);
}

/* Whether the application has a link here that may hide pages. One that leads to the application's
 * own files or to a library does not. */
static bool hides_pages(const pw_php_listing *listing, const char *path) {
  if (pw_php_listing_owner(listing, path) != PW_PHP_OWNER_APPLICATION) return false;
  char real[PATH_MAX];
  struct stat status;
  if (!realpath(path, real) || stat(real, &status) != 0) return pw_php_has_php_extension(path);
  bool is_known = pw_php_listing_owner(listing, real) != PW_PHP_OWNER_NONE;
  if (S_ISDIR(status.st_mode)) return !is_known;
  return pw_php_has_php_extension(path) && !(is_known && pw_php_has_php_extension(real));
}

static void list_folder(pw_php_listing *listing, const char *path, pw_strings *waiting,
                        pw_ledger *ledger) {
  DIR *folder = opendir(path);
  if (!folder) {
    pw_ledger_gap(ledger, PW_GAP_INPUT, "%s: cannot read: %s", pw_php_listing_name(listing, path),
                  strerror(errno));
    return;
  }
  for (const struct dirent *entry; (entry = readdir(folder));) {
    const char *name = entry->d_name;
    int type = type_of(folder, entry);
    if (strcmp(name, ".") == 0 || strcmp(name, "..") == 0 || strcmp(name, ".git") == 0) continue;
    if (type != DT_DIR && type != DT_LNK && type != DT_REG) continue;
    const char *child = join(listing, path, name);
    if (type == DT_LNK) {
      if (hides_pages(listing, child)) PW_PUSH(listing->links, child);
      continue;
    }
    pw_php_owner owner = pw_php_listing_owner(listing, child);
    if (owner == PW_PHP_OWNER_NONE) continue;
    if (type == DT_REG && !pw_php_has_php_extension(name)) {
      if (owner == PW_PHP_OWNER_APPLICATION) PW_PUSH(listing->others, child);
      continue;
    }
    pw_strings *files = owner == PW_PHP_OWNER_LIBRARY ? &listing->borrowed : &listing->own;
    PW_PUSH(*(type == DT_DIR ? waiting : files), child);
  }
  closedir(folder);
}

static int compare_paths(const void *left, const void *right) {
  return strcmp(*(const char *const *)left, *(const char *const *)right);
}

/* Folders that overlap list a file twice. */
static void sort_distinct(pw_strings *paths) {
  if (!paths->count) return;
  qsort(paths->items, paths->count, sizeof *paths->items, compare_paths);
  size_t kept = 1;
  for (size_t i = 1; i < paths->count; i++)
    if (strcmp(paths->items[i], paths->items[kept - 1]) != 0)
      paths->items[kept++] = paths->items[i];
  paths->count = kept;
}

static void name_links(pw_php_listing *listing, pw_ledger *ledger) {
  if (!listing->links.count) return;
  sort_distinct(&listing->links);
  pw_text names = {0};
  pw_text_add(&names, "these symbolic links were not followed: ");
  for (size_t i = 0; i < listing->links.count; i++)
    pw_text_format(&names, "%s%s", i ? ", " : "",
                   pw_php_listing_name(listing, listing->links.items[i]));
  pw_ledger_add(ledger, (pw_note){PW_NOTE_BOUND, .text = names.bytes});
  pw_text_free(&names);
}

static void list_all(pw_php_listing *listing, pw_ledger *ledger) {
  pw_strings waiting = {0};
  PW_PUSH(*(listing->only ? &listing->own : &waiting),
          listing->only ? listing->only : listing->root);
  for (size_t i = 0; i < listing->libraries.count; i++)
    PW_PUSH(waiting, listing->libraries.items[i]);
  while (waiting.count) list_folder(listing, PW_POP(waiting), &waiting, ledger);
  PW_RELEASE(waiting);
  sort_distinct(&listing->own);
  sort_distinct(&listing->others);
  sort_distinct(&listing->borrowed);
  name_links(listing, ledger);
}

static char *resolve(pw_php_listing *listing, const char *path, mode_t *mode) {
  char real[PATH_MAX];
  struct stat status;
  if (!realpath(path, real) || stat(real, &status) != 0 || access(real, R_OK) != 0) return NULL;
  *mode = status.st_mode;
  return pw_arena_copy(&listing->arena, real, strlen(real));
}

static bool set_root(pw_php_listing *listing, const char *path, pw_error *error) {
  mode_t mode;
  char *real = resolve(listing, path, &mode);
  if (!real) return pw_error_set(error, "%s: cannot read: %s", path, strerror(errno));
  listing->root = real;
  if (S_ISDIR(mode)) return true;
  if (!S_ISREG(mode) || !pw_php_has_php_extension(path))
    return pw_error_set(error, "%s: not PHP; give a .php, .phtml or .inc file, or a folder", path);
  listing->only = real;
  size_t folder_size = (size_t)(strrchr(real, '/') - real);
  listing->root = pw_arena_copy(&listing->arena, real, PW_MAX(folder_size, 1));
  return true;
}

/* A relative folder is looked for from the working folder, and then from the root. */
static bool add_library(pw_php_listing *listing, const char *path, pw_error *error) {
  mode_t mode;
  const char *real = resolve(listing, path, &mode);
  if (!real && *path != '/') real = resolve(listing, join(listing, listing->root, path), &mode);
  if (!real) return pw_error_set(error, "--library %s: cannot read: %s", path, strerror(errno));
  if (!S_ISDIR(mode)) return pw_error_set(error, "--library %s: not a folder", path);
  if (!listing->only && strcmp(real, listing->root) == 0)
    return pw_error_set(error, "--library %s: this is the application's own folder", path);
  PW_PUSH(listing->libraries, real);
  return true;
}

static void add_composer_library(pw_php_listing *listing) {
  struct stat status;
  const char *vendor = join(listing, listing->root, "vendor");
  if (!listing->only && access(join(listing, listing->root, "composer.json"), F_OK) == 0 &&
      lstat(vendor, &status) == 0 && S_ISDIR(status.st_mode))
    PW_PUSH(listing->libraries, vendor);
}

bool pw_php_listing_make(pw_php_listing *listing, const char *path, const pw_php_flags *flags,
                         pw_ledger *ledger, pw_error *error) {
  listing->excludes = &flags->excludes;
  if (!set_root(listing, path, error)) return false;
  for (size_t i = 0; i < flags->libraries.count; i++)
    if (!add_library(listing, flags->libraries.items[i], error)) return false;
  add_composer_library(listing);
  list_all(listing, ledger);
  return listing->own.count ||
         pw_error_set(error, "%s: no .php, .phtml or .inc file in this folder%s", path,
                      flags->excludes.count || listing->libraries.count
                          ? ", but for those that are excluded or in a library"
                          : "");
}

void pw_php_listing_free(pw_php_listing *listing) {
  PW_RELEASE(listing->libraries);
  PW_RELEASE(listing->links);
  PW_RELEASE(listing->own);
  PW_RELEASE(listing->others);
  PW_RELEASE(listing->borrowed);
  pw_arena_free(&listing->arena);
}
