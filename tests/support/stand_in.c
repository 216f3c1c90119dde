#include "support/stand_in.h"

#include "base/vector.h"
#include "support/test.h"

#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

void stand_in_write(scratch *files, const char *name, const char *script) {
  mkdir(scratch_path(files, "bin"), 0777);
  const char *whole = pw_arena_format(
      &files->arena,
      "#!/bin/sh\necho $$ >>\"$STARTED\"\nPATH=${PATH#*:}\nreal() { %s \"$@\"; }\n"
      "hang() { setsid sleep 999 & echo $! >>\"$STARTED\"; eval \"$*\"; exec sleep 999; }\n%s\n",
      name, script);
  chmod(scratch_write(files, pw_arena_format(&files->arena, "bin/%s", name), whole), 0777);
}

printed stand_in_run(scratch *files, const char *before, int status, const char *const *arguments) {
  const char *script = pw_arena_format(
      &files->arena,
      "mkdir tmp; : >started; [ ! -x bin/clang ] || export PATHWISE_CLANG=$PWD/bin/clang\n"
      "export COMMAND=$$ STARTED=$PWD/started TMPDIR=$PWD/tmp PATH=$PWD/bin:$PATH\n"
      "%s\nexec \"$0\" \"$@\"",
      before);
  /* The outer shell turns a signal into a status. */
  const char *start[] = {"sh", "-c", "sh -c \"$@\"; exit $?", "sh", script, PW_BINARY};
  PW_VECTOR(const char *) words = {0};
  for (size_t i = 0; i < PW_COUNT(start); i++) PW_PUSH(words, start[i]);
  do PW_PUSH(words, *arguments);
  while (*arguments++);
  printed said = command_run(files, status, words.items);
  PW_RELEASE(words);
  if (rmdir(scratch_path(files, "tmp")) != 0) fail_msg("a temporary file was left");
  char *at = (char *)scratch_read(files, "started", NULL);
  for (long id; (id = strtol(at, &at, 10));)
    if (kill((pid_t)id, 0) == 0) fail_msg("process %ld was left", id);
  return said;
}
