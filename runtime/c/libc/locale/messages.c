/* gettext and its kin. Neither locale translates a message. */
#include "locale.h"

static char *domain = "messages";

typedef struct binding {
  struct binding *next;
  char *domain, *folder, *codeset;
} binding;

static binding *bindings;

char *gettext(const char *message) { return (char *)message; }
char *dgettext(UNUSED const char *from, const char *message) { return (char *)message; }
char *dcgettext(UNUSED const char *from, const char *message, UNUSED int category) {
  return (char *)message;
}

char *ngettext(const char *one, const char *many, unsigned long count) {
  return (char *)(count == 1 ? one : many);
}

char *dngettext(UNUSED const char *from, const char *one, const char *many, unsigned long count) {
  return ngettext(one, many, count);
}

char *dcngettext(UNUSED const char *from, const char *one, const char *many, unsigned long count,
                 UNUSED int category) {
  return ngettext(one, many, count);
}

char *textdomain(const char *name) {
  if (name) domain = *name ? __pw_copy_string(name) : "messages";
  return domain;
}

static binding *binding_of(const char *name) {
  for (binding *at = bindings; at; at = at->next)
    if (!strcmp(at->domain, name)) return at;
  binding *added = __pw_allocate(NULL, sizeof *added);
  *added = (binding){bindings, __pw_copy_string(name), "/usr/share/locale", NULL};
  return bindings = added;
}

char *bindtextdomain(const char *name, const char *folder) {
  if (!name || !*name) return NULL;
  binding *bound = binding_of(name);
  if (folder) bound->folder = __pw_copy_string(folder);
  return bound->folder;
}

char *bind_textdomain_codeset(const char *name, const char *codeset) {
  if (!name || !*name) return NULL;
  binding *bound = binding_of(name);
  if (codeset) bound->codeset = __pw_copy_string(codeset);
  return bound->codeset;
}
