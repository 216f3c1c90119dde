/* Environment variables. The program starts with only those that the user declares. */
#include "../streams.h"
#include "process.h"

static char *none[1];
char **environ = none;
extern char **__environ __attribute__((alias("environ")));

/* The list that was last made here. The program may have put its own in `environ` since. */
static char **own;
static bool has_declared;

/* Where the variable is, or else the end of the list. */
static char **find(const char *name, size_t size) {
  char **at = environ ? environ : none;
  while (*at && (strncmp(*at, name, size) != 0 || (*at)[size] != '=')) at++;
  return at;
}

char *getenv(const char *name) {
  size_t size = strlen(name);
  char *entry = *find(name, size);
  if (entry && size) return entry + size + 1;
  __pw_note_assumption(has_declared ? "no environment variable is set but those of --env"
                                    : "no environment variable is set");
  return NULL;
}

char *secure_getenv(const char *name) { return getenv(name); }

static void put(char *entry, size_t name_size) {
  char **list = environ ? environ : none, **at = find(entry, name_size);
  if (*at) {
    *at = entry;
    return;
  }
  size_t count = (size_t)(at - list);
  char **longer =
      memcpy(__pw_allocate(NULL, (count + 2) * sizeof *list), (void *)list, count * sizeof *list);
  longer[count] = entry;
  longer[count + 1] = NULL;
  free((void *)own);
  environ = own = longer;
}

static bool is_name(const char *name) { return name && *name && !strchr(name, '='); }

/* "NAME=", and room for a value of this size. It is never freed, as in glibc. */
static char *new_entry(const char *name, size_t size) {
  char *entry = __pw_allocate(NULL, strlen(name) + size + sizeof "=");
  stpcpy(stpcpy(entry, name), "=")[size] = '\0';
  return entry;
}

int setenv(const char *name, const char *value, int replaces) {
  if (!is_name(name)) return FAIL(EINVAL);
  size_t name_size = strlen(name), size = strlen(value);
  if (!replaces && getenv(name)) return 0;
  char *entry = new_entry(name, size);
  memcpy(entry + name_size + 1, value, size);
  put(entry, name_size);
  return 0;
}

int unsetenv(const char *name) {
  if (!is_name(name)) return FAIL(EINVAL);
  for (char **at; *(at = find(name, strlen(name)));)
    for (; *at; at++) at[0] = at[1];
  return 0;
}

int putenv(char *entry) {
  const char *sign = strchr(entry, '=');
  if (!sign) return unsetenv(entry);
  put(entry, (size_t)(sign - entry));
  return 0;
}

int clearenv(void) {
  environ = NULL;
  return 0;
}

/* The entry calls these for --env. */
void __pw_declare_constant(const char *name, const char *value) {
  has_declared = true;
  setenv(name, value, true);
}

void __pw_declare_input(const char *name, const char *input, size_t size) {
  has_declared = true;
  size_t name_size = strlen(name);
  char *entry = new_entry(name, size);
  if (__pw_input(entry + name_size + 1, size, input, PW_C_REQUEST_ARGUMENT, 1))
    put(entry, name_size);
}
