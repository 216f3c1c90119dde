#include "cli/supervised.h"

#include "base/system.h"
#include "cli/deliver.h"
#include "library/supervisor/own_process.h"
#include "library/supervisor/supervisor.h"

#include <sys/resource.h>
#include <unistd.h>

/* The time that an analysis has to wrap up in, and the share of --timeout that is added to it. */
static const double GRACE_SECONDS = 10, GRACE_SHARE = 0.1;

static _Noreturn void end_by_signal(int number) {
  /* A core dump of this process would replace the child's, which is the useful one. */
  setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
  signal(number, SIG_DFL);
  raise(number);
  _exit(128 + number);
}

static pw_exit deliver_salvaged(const pw_cli_options *options, const pw_supervisor_report *report) {
  pw_console_progress(NULL, 0);
  pw_exit status = PW_EXIT_NO_ANSWER;
  if (!report->salvaged)
    pw_console_say(PW_TERMINAL_ERROR, "pathwise: no result", report->reason.message);
  else if (pw_deliver_document(options, report->salvaged, pw_terminal_show_result))
    status = pw_deliver_status(options, report->salvaged);
  else
    status = PW_EXIT_BAD_INPUT;
  if (report->signal) end_by_signal(report->signal);
  return status;
}

pw_exit pw_supervised_run(const pw_cli_command *command, const pw_cli_options *options) {
  if (options->timeout <= 0) return command->run(options);
  pw_own_process_catch_interrupts();
  pw_supervision plan = {.budget = options->settings.budget,
                         .grace = GRACE_SECONDS + GRACE_SHARE * options->timeout,
                         .client = -1};
  pw_supervisor_report report;
  if (!pw_system_is_traced() && pw_supervisor_fork(&plan, &report) == PW_SUPERVISOR_PARENT)
    _exit(report.has_finished ? report.status : (int)deliver_salvaged(options, &report));
  pw_exit status = command->run(options);
  pw_supervisor_release();
  return status;
}
