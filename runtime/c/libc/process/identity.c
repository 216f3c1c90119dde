/* The ids of the process and of its user, who is not root. */
#include "process.h"

static int process(int id) {
  __pw_note_assumption("the process has the id 4000");
  return id;
}

static unsigned user(unsigned id) {
  __pw_note_assumption("the program runs as the user 1000, in the group 1000 and no other");
  return id;
}

int getpid(void) { return process(PROCESS_ID); }
int getppid(void) { return process(PARENT_ID); }
int getpgrp(void) { return getpid(); }
int getpgid(int id) { return !id || id == PROCESS_ID ? getpgrp() : FAIL(ESRCH); }
int getsid(int id) { return !id || id == PROCESS_ID ? getppid() : FAIL(ESRCH); }

/* The process already leads its group, and so cannot start a session. */
int setpgid(int id, int group) {
  if (getpgid(id) < 0) return -1;
  return !group || group == PROCESS_ID ? 0 : FAIL(EPERM);
}

int setsid(void) { return process(FAIL(EPERM)); }

unsigned getuid(void) { return user(USER_ID); }
unsigned geteuid(void) { return user(USER_ID); }
unsigned getgid(void) { return user(GROUP_ID); }
unsigned getegid(void) { return user(GROUP_ID); }

int getresuid(unsigned *real, unsigned *effective, unsigned *saved) {
  *real = *effective = *saved = getuid();
  return 0;
}

int getresgid(unsigned *real, unsigned *effective, unsigned *saved) {
  *real = *effective = *saved = getgid();
  return 0;
}

int getgroups(int room, unsigned *groups) {
  if (room < 0) return FAIL(EINVAL);
  unsigned group = getgid();
  if (room) *groups = group;
  return 1;
}

/* An id of -1 is left as it is. */
static int keep(unsigned own, unsigned first, unsigned second) {
  bool stays = ((first == own) | (first == UINT_MAX)) & ((second == own) | (second == UINT_MAX));
  return stays ? 0 : FAIL(EPERM);
}

int setuid(unsigned id) { return keep(getuid(), id, id); }
int seteuid(unsigned id) { return keep(getuid(), id, id); }
int setreuid(unsigned real, unsigned effective) { return keep(getuid(), real, effective); }
int setgid(unsigned id) { return keep(getgid(), id, id); }
int setegid(unsigned id) { return keep(getgid(), id, id); }
int setregid(unsigned real, unsigned effective) { return keep(getgid(), real, effective); }

int setresuid(unsigned real, unsigned effective, unsigned saved) {
  return setreuid(real, effective) ? -1 : setreuid(saved, saved);
}

int setresgid(unsigned real, unsigned effective, unsigned saved) {
  return setregid(real, effective) ? -1 : setregid(saved, saved);
}

int setgroups(UNUSED size_t count, UNUSED const unsigned *groups) {
  return (int)user((unsigned)FAIL(EPERM));
}
