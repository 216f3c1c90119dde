#include "lang/beam/process/services.h"

#include "lang/beam/process/system.h"

#include <string.h>

static const pw_beam_service services[] = {
    {"user", true},
    {"standard_error", true},
    {"init", false},
    {"application_controller", false},
    {"code_server", false},
    {"erl_prim_loader", false},
    {"erl_signal_server", false},
    {"erts_code_purger", false},
    {"file_server_2", false},
    {"global_group", false},
    {"global_name_server", false},
    {"inet_db", false},
    {"kernel_refc", false},
    {"kernel_safe_sup", false},
    {"kernel_sup", false},
    {"logger", false},
    {"logger_proxy", false},
    {"logger_std_h_default", false},
    {"logger_sup", false},
    {"rex", false},
    {"socket_registry", false},
    {"standard_error_sup", false},
    {"elixir_code_server", false},
    {"elixir_config", false},
    {"elixir_sup", false},
    {"Elixir.Logger", false},
    {"Elixir.Logger.Supervisor", false},
    {"Elixir.ExUnit.Server", false},
    {"Elixir.ExUnit.CaptureServer", false},
    {"Elixir.Mix.ProjectStack", false},
    {"Elixir.Mix.State", false},
};
_Static_assert(PW_COUNT(services) <= PW_BEAM_MAX_SERVICES, "each service has a slot");

static pw_beam_process *service_at(pw_beam *beam, size_t index) {
  pw_beam_process **process = &pw_beam_system_of(beam)->services[index];
  if (*process) return *process;
  *process =
      pw_beam_process_new(beam, pw_beam_handle(PW_BEAM_KIND_PID, PW_BEAM_FIRST_SERVICE + index));
  (*process)->service = &services[index];
  (*process)->name = pw_beam_literal_atom(beam, services[index].name);
  return *process;
}

pw_beam_process *pw_beam_service_named(pw_beam *beam, pw_beam_value name) {
  const char *text = pw_beam_atom_text(beam, name);
  for (size_t i = 0; i < PW_COUNT(services); i++)
    if (!strcmp(text, services[i].name)) return service_at(beam, i);
  return NULL;
}

pw_beam_process *pw_beam_service_find(pw_beam *beam, pw_beam_value pid) {
  uint64_t index = pw_beam_handle_number(pid) - PW_BEAM_FIRST_SERVICE;
  return index < PW_COUNT(services) ? service_at(beam, index) : NULL;
}

bool pw_beam_discards_output(pw_beam *beam, pw_beam_value device) {
  if (device == PW_BEAM_ATOM(beam, "standard_io")) device = pw_beam_process_running(beam)->leader;
  return device == pw_beam_service_leader() || device == PW_BEAM_ATOM(beam, "standard_error");
}
