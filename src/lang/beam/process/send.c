#include "lang/beam/process/send.h"

#include "lang/beam/foreign/foreign.h"
#include "lang/beam/lazy/force.h"
#include "lang/beam/ops/arguments.h"
#include "lang/beam/process/history.h"
#include "lang/beam/process/io_device.h"
#include "lang/beam/process/referent.h"
#include "lang/beam/process/registry.h"
#include "lang/beam/process/services.h"

static void send_to_service(pw_beam *beam, const pw_beam_service *service, pw_beam_value message) {
  if (!service->is_device)
    pw_beam_refuse(beam, pw_arena_format(beam->heap, "the process %s", service->name));
  pw_beam_value client, reply = pw_beam_io_device_serve(beam, message, &client);
  if (reply) pw_beam_deliver(beam, pw_beam_process_find(beam, client), reply);
}

void pw_beam_deliver(pw_beam *beam, pw_beam_process *process, pw_beam_value message) {
  if (!process) return;
  if (process->service) {
    send_to_service(beam, process->service, message);
    return;
  }
  if (beam->history) pw_beam_history_send(beam, process, message);
  if (process->state == PW_BEAM_PROCESS_DEAD) return;
  pw_beam_mailbox_append(beam->heap, &process->mailbox, message);
  pw_beam_process_wake(beam, process);
}

pw_beam_value pw_beam_local_name(pw_beam *beam, pw_beam_value destination) {
  if (pw_beam_is(beam, destination, PW_BEAM_KINDS(ATOM))) return destination;
  const pw_beam_value *pair = pw_beam_argument_tuple(beam, destination, 2);
  if (!pair || !pw_beam_is(beam, pair[0], PW_BEAM_KINDS(ATOM)) ||
      !pw_beam_is(beam, pair[1], PW_BEAM_KINDS(ATOM)))
    return PW_BEAM_NO_VALUE;
  if (!PW_BEAM_IS_ATOM(beam, pair[1], "nonode@nohost")) pw_beam_refuse(beam, "another node");
  return pair[0];
}

static void send_to_alias(pw_beam *beam, pw_beam_referent *referent, pw_beam_value message) {
  PW_BEAM_TOUCH(beam, REFERENT, READ, referent->reference);
  if (referent->alias == PW_BEAM_ALIAS_NONE) return;
  if (referent->alias == PW_BEAM_ALIAS_ONE_REPLY && referent->is_monitor)
    PW_BEAM_TOUCH(beam, LIFE, READ, referent->target);
  if (referent->alias == PW_BEAM_ALIAS_ONE_REPLY) pw_beam_demonitor(beam, referent);
  pw_beam_deliver(beam, referent->owner, message);
}

void pw_beam_send(pw_beam *beam, pw_beam_value destination, pw_beam_value message) {
  if (pw_beam_is(beam, destination, PW_BEAM_KINDS(PID))) {
    pw_beam_deliver(beam, pw_beam_process_record(beam, destination), message);
  } else if (pw_beam_is(beam, destination, PW_BEAM_KINDS(REFERENCE))) {
    send_to_alias(beam, pw_beam_referent_find(beam, destination), message);
  } else if (pw_beam_is(beam, destination, PW_BEAM_KINDS(PORT))) {
    pw_beam_refuse(beam, "a port");
  } else {
    pw_beam_value name = pw_beam_local_name(beam, destination);
    pw_beam_process *process = name ? pw_beam_process_named(beam, name) : NULL;
    /* Sending to a name that is not registered raises, unless it is given as {Name, Node}. */
    if (!name || (!process && name == destination)) pw_beam_badarg(beam);
    pw_beam_deliver(beam, process, message);
  }
}
