#include "support/lang/applications.h"

#include "base/os/process.h"
#include "support/needs.h"
#include "support/test.h"

const char *application_fetch(scratch *files, const char *package) {
  /* Work on paths is charged by their length, so a result holds only for one folder. */
  const char *cache = "/var/tmp/pathwise-applications";
  const char *const arguments[] = {PW_SOURCE_FOLDER "/scripts/fetch-php-application", package,
                                   cache, NULL};
  pw_budget budget = pw_budget_start(180, 0);
  pw_completion done;
  pw_error error;
  if (!pw_process_run(&(pw_command){.arguments = arguments}, &budget, &done, &error))
    fail_msg("%s", error.message);
  int status = done.status;
  if (status) print_message("%s", pw_text_string(&done.errors));
  pw_process_release(&done);
  if (status) {
    scratch_close(files);
    needs_unmet(package);
  }
  return pw_arena_format(&files->arena, "%s/%s/usr/share/%s", cache, package, package);
}
