/* The users and groups of the system: root, the program's own user, and nobody. */
#include "process.h"

enum { NOBODY = 65534, ACCOUNTS = 3 };

struct passwd {
  char *name, *password;
  unsigned id, group;
  char *full_name, *home, *shell;
};

struct group {
  char *name, *password;
  unsigned id;
  char **members;
};

static char *no_members[1];
static struct passwd users[ACCOUNTS] = {
    {"root", "x", 0, 0, (char[]){"root"}, "/root", "/bin/sh"},
    {"user", "x", USER_ID, GROUP_ID, (char[]){"User"}, "/home/user", "/bin/sh"},
    {"nobody", "x", NOBODY, NOBODY, (char[]){"nobody"}, "/nonexistent", "/usr/sbin/nologin"}};
static struct group groups[ACCOUNTS] = {{"root", "x", 0, no_members},
                                        {"user", "x", GROUP_ID, no_members},
                                        {"nogroup", "x", NOBODY, no_members}};

static void note_accounts(void) {
  __pw_note_assumption("the only accounts are root, user and nobody, and none is logged in");
}

/* The reentrant forms need no room, since an entry's strings last. */
#define DATABASE(type, all, prefix, id_name)                                                       \
  static size_t next_##type;                                                                       \
  void set##prefix##ent(void) { next_##type = 0; }                                                 \
  void end##prefix##ent(void) { next_##type = 0; }                                                 \
  struct type *get##prefix##ent(void) {                                                            \
    note_accounts();                                                                               \
    return next_##type < ACCOUNTS ? &all[next_##type++] : NULL;                                    \
  }                                                                                                \
  LOOKUP(type, all, get##prefix##id_name, unsigned, at->id == key)                                 \
  LOOKUP(type, all, get##prefix##nam, const char *, !strcmp(at->name, key))

#define LOOKUP(type, all, name, key_type, matches)                                                 \
  struct type *name(key_type key) {                                                                \
    note_accounts();                                                                               \
    for (struct type *at = all; at < all + ACCOUNTS; at++)                                         \
      if (matches) return at;                                                                      \
    return NULL;                                                                                   \
  }                                                                                                \
  int name##_r(key_type key, struct type *entry, char *bytes, size_t room, struct type **found) {  \
    __pw_require_writable(bytes, room);                                                            \
    const struct type *own = name(key);                                                            \
    if (own) *entry = *own;                                                                        \
    *found = own ? entry : NULL;                                                                   \
    return 0;                                                                                      \
  }

DATABASE(passwd, users, pw, uid)
DATABASE(group, groups, gr, gid)

int getgrouplist(const char *user, unsigned group, unsigned *list, int *count) {
  (void)strlen(user);
  note_accounts();
  bool fits = *count > 0;
  if (fits) *list = group;
  *count = 1;
  return fits ? 1 : -1;
}

char *getlogin(void) { return getpwuid(USER_ID)->name; }

int getlogin_r(char *name, size_t room) {
  if (room <= strlen(getlogin())) return ERANGE;
  stpcpy(name, getlogin());
  return 0;
}

/* ---- The record of logins, which is empty ---- */

#define LOGINS(kind)                                                                               \
  void set##kind##ent(void) {}                                                                     \
  void end##kind##ent(void) {}                                                                     \
  void *get##kind##ent(void) {                                                                     \
    note_accounts();                                                                               \
    return NULL;                                                                                   \
  }

LOGINS(ut)
LOGINS(utx)

int utmpname(const char *path) {
  (void)strlen(path);
  return 0;
}

int utmpxname(const char *path) { return utmpname(path); }
