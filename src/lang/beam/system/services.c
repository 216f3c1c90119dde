/* The registered processes that a real node has before the user's code runs. They can be found,
 * linked to and monitored. The I/O devices answer; a message to any other ends the path. */
#include "lang/beam/system/state.h"
#include "lang/beam/system/system.h"

#include <string.h>

typedef struct pw_service {
  const char *name;
  bool is_device;
} pw_service;

static const pw_service services[] = {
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
_Static_assert(PW_COUNT(services) <= PW_MAX_SERVICES, "each service has a slot");

/* Above any pid that a path has the memory to spawn. */
enum { FIRST_NUMBER = 1 << 27 };

pw_value pw_service_leader(void) { return pw_value_handle(PW_KIND_PID, FIRST_NUMBER); }

static pw_actor *service_at(pw_beam *beam, size_t index) {
  pw_actor **actor = &pw_system_of(beam)->services[index];
  if (*actor) return *actor;
  *actor = pw_actor_new(beam, pw_value_handle(PW_KIND_PID, FIRST_NUMBER + index));
  (*actor)->service = &services[index];
  (*actor)->name = pw_beam_literal_atom(beam, services[index].name);
  return *actor;
}

pw_actor *pw_service_named(pw_beam *beam, pw_value name) {
  const char *text = pw_atom_text(beam, name);
  for (size_t i = 0; i < PW_COUNT(services); i++)
    if (!strcmp(text, services[i].name)) return service_at(beam, i);
  return NULL;
}

pw_actor *pw_service_find(pw_beam *beam, pw_value pid) {
  uint64_t index = pw_value_handle_number(pid) - FIRST_NUMBER;
  return index < PW_COUNT(services) ? service_at(beam, index) : NULL;
}

bool pw_system_discards_output(pw_beam *beam, pw_value device) {
  if (device == PW_ATOM(beam, "standard_io")) device = pw_actor_running(beam)->leader;
  return device == pw_service_leader() || device == PW_ATOM(beam, "standard_error");
}

void pw_service_receive(pw_beam *beam, pw_actor *actor, pw_value message) {
  if (!actor->service->is_device)
    pw_system_refuse(beam, pw_arena_format(beam->heap, "the process %s", actor->service->name));
  pw_output_serve(beam, message);
}
