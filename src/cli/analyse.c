#include "cli/analyse.h"

#include "cli/deliver.h"

typedef struct invocation {
  const pw_cli_options *options;
  pw_exit status;
} invocation;

static bool prepare(void *context, pw_error *error) {
  return pw_deliver_prepare(((const invocation *)context)->options, error);
}

static bool approve_input(void *context, const char *path, pw_error *error) {
  return pw_deliver_spares(((const invocation *)context)->options, path, error);
}

static bool print_exports(const pw_delivery *delivery) {
  bool written = true;
  for (size_t i = 0; written && i < delivery->export_count; i++)
    written = pw_deliver_file("-", &delivery->exports[i]);
  return written;
}

static void deliver(void *context, const pw_delivery *delivery) {
  invocation *self = context;
  const pw_cli_options *options = self->options;
  bool written = !delivery->smt || pw_deliver_file(options->settings.worst.smt, delivery->smt);
  if (delivery->out_error) pw_console_refuse(delivery->out_error);
  written &= print_exports(delivery);
  written &= pw_deliver_document(options, delivery->document,
                                 delivery->export_count ? NULL : pw_terminal_show_result);
  self->status = written && !delivery->out_error ? pw_deliver_status(options, delivery->document)
                                                 : PW_EXIT_BAD_INPUT;
}

pw_exit pw_cli_analyse(pw_analyser *analyser, const pw_cli_options *options) {
  invocation self = {.options = options};
  pw_client client = {.context = &self,
                      .prepare = prepare,
                      .approve_input = approve_input,
                      .progress = pw_console_progress,
                      .deliver = deliver};
  pw_error error;
  return analyser(&options->settings, &client, &error) ? self.status : pw_console_refuse(&error);
}
