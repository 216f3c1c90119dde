/* Built-ins on timers and on the time of day. Every path starts at the same moment, in UTC. */
#include "lang/beam/lazy/concretize.h"
#include "lang/beam/lazy/force.h"
#include "lang/beam/lazy/order.h"
#include "lang/beam/node/bifs.h"
#include "lang/beam/number/relation.h"
#include "lang/beam/ops/arguments.h"
#include "lang/beam/ops/arithmetic.h"
#include "lang/beam/ops/call.h"
#include "lang/beam/process/history.h"
#include "lang/beam/process/referent.h"
#include "lang/beam/process/registry.h"
#include "lang/beam/process/send.h"
#include "lang/beam/process/system.h"

#include <time.h>

enum {
  SYSTEM_EPOCH = 1767225600,    /* 2026-01-01, in seconds */
  MONOTONIC_EPOCH = -576460751, /* where the real VM's starts */
  THOUSAND = 1000,
  MILLION = 1000 * 1000,
  BILLION = 1000 * 1000 * 1000
};

/* About the longest that the real VM accepts, in milliseconds: 292 years. */
#define LONGEST_TIMER INT64_C(9223372034000)

/* ---- Timers ---- */

static pw_beam_value start(pw_beam *beam, const pw_beam_value *arguments, pw_beam_value options,
                           bool is_wrapped) {
  pw_beam_value now = pw_beam_system_of(beam)->clock.now;
  pw_beam_value delay = pw_beam_expect(beam, arguments[0], PW_BEAM_KINDS(INTEGER));
  pw_beam_value destination =
      pw_beam_expect(beam, arguments[1], PW_BEAM_KINDS(PID) | PW_BEAM_KINDS(ATOM));
  bool is_absolute = false;
  for (pw_beam_map_entry option; pw_beam_argument_option(beam, &options, &option);) {
    if (option.key != PW_BEAM_ATOM(beam, "abs")) pw_beam_badarg(beam);
    is_absolute = pw_beam_argument_boolean(beam, option.value);
  }
  if (is_absolute)
    delay =
        pw_beam_number_subtract(beam, delay, pw_beam_small((int64_t)MONOTONIC_EPOCH * THOUSAND));
  if (!pw_beam_branch(beam, pw_beam_number_within(beam, delay, 0, LONGEST_TIMER)))
    pw_beam_badarg(beam);
  pw_beam_value deadline = is_absolute ? delay : pw_beam_number_add(beam, now, delay);
  if (is_absolute && pw_beam_compare_less(beam, deadline, now)) deadline = now;

  pw_beam_referent *referent = pw_beam_referent_new(beam);
  pw_beam_timer *timer = referent->timer = pw_beam_clock_start_timer(beam, deadline);
  timer->destination = destination;
  timer->message = arguments[2];
  if (is_wrapped)
    timer->message = PW_BEAM_TUPLE(beam->heap, PW_BEAM_ATOM(beam, "timeout"), referent->reference,
                                   timer->message);
  return referent->reference;
}

static pw_beam_value send_after(pw_beam *beam, const pw_beam_value *arguments) {
  return start(beam, arguments, PW_BEAM_NIL, false);
}

static pw_beam_value send_after_with_options(pw_beam *beam, const pw_beam_value *arguments) {
  return start(beam, arguments, arguments[3], false);
}

static pw_beam_value start_timer(pw_beam *beam, const pw_beam_value *arguments) {
  return start(beam, arguments, PW_BEAM_NIL, true);
}

static pw_beam_value start_timer_with_options(pw_beam *beam, const pw_beam_value *arguments) {
  return start(beam, arguments, arguments[3], true);
}

/* A timer goes with the process that it would send to. */
static pw_beam_value time_left(pw_beam *beam, const pw_beam_timer *timer) {
  if (!timer || !timer->is_pending ||
      (!pw_beam_is_atom(timer->destination) && !pw_beam_process_find(beam, timer->destination)))
    return PW_BEAM_FALSE;
  return pw_beam_number_subtract(beam, timer->deadline, beam->system->clock.now);
}

static pw_beam_value inspect_timer(pw_beam *beam, pw_beam_value reference, pw_beam_value options,
                                   bool cancels) {
  pw_beam_timer *timer = pw_beam_referent_find(beam, reference)->timer;
  bool is_async = false, informs = true;
  for (pw_beam_map_entry option; pw_beam_argument_option(beam, &options, &option);) {
    if (option.key == PW_BEAM_ATOM(beam, "async"))
      is_async = pw_beam_argument_boolean(beam, option.value);
    else if (option.key == PW_BEAM_ATOM(beam, "info") && cancels)
      informs = pw_beam_argument_boolean(beam, option.value);
    else
      pw_beam_badarg(beam);
  }
  PW_BEAM_TOUCH(beam, CLOCK, READ, PW_BEAM_NO_VALUE);
  pw_beam_touch(beam, PW_BEAM_SHARED_REFERENT, cancels ? PW_USE_WRITE : PW_USE_READ, reference,
                PW_BEAM_NO_VALUE);
  pw_beam_value left = time_left(beam, timer);
  if (timer && cancels) timer->is_pending = false;
  if (informs && !is_async) return left;
  pw_beam_value tag =
      cancels ? PW_BEAM_ATOM(beam, "cancel_timer") : PW_BEAM_ATOM(beam, "read_timer");
  if (informs)
    pw_beam_deliver(beam, pw_beam_process_running(beam),
                    PW_BEAM_TUPLE(beam->heap, tag, reference, left));
  return PW_BEAM_ATOM(beam, "ok");
}

static pw_beam_value cancel_timer(pw_beam *beam, const pw_beam_value *arguments) {
  return inspect_timer(beam, arguments[0], PW_BEAM_NIL, true);
}

static pw_beam_value cancel_timer_with_options(pw_beam *beam, const pw_beam_value *arguments) {
  return inspect_timer(beam, arguments[0], arguments[1], true);
}

static pw_beam_value read_timer(pw_beam *beam, const pw_beam_value *arguments) {
  return inspect_timer(beam, arguments[0], PW_BEAM_NIL, false);
}

static pw_beam_value read_timer_with_options(pw_beam *beam, const pw_beam_value *arguments) {
  return inspect_timer(beam, arguments[0], arguments[1], false);
}

/* The timer module would ask kernel_sup for its server. */
static pw_beam_value start_timer_server(pw_beam *beam, const pw_beam_value *arguments) {
  (void)arguments;
  pw_beam_value name =
      PW_BEAM_TUPLE(beam->heap, PW_BEAM_ATOM(beam, "local"), PW_BEAM_ATOM(beam, "timer_server"));
  return pw_beam_tail_apply(
      beam, (pw_beam_mfa){PW_BEAM_ATOM(beam, "gen_server"), PW_BEAM_ATOM(beam, "start"), 4},
      (pw_beam_value[]){name, PW_BEAM_ATOM(beam, "timer"), PW_BEAM_NIL, PW_BEAM_NIL});
}

/* ---- Clocks ---- */

static int64_t parts_per_second(pw_beam *beam, pw_beam_value unit) {
  if (!pw_beam_is(beam, unit, PW_BEAM_KINDS(ATOM)))
    return pw_beam_argument_integer(beam, unit, 1, PW_BEAM_SMALL_MAX);
  if (PW_BEAM_IS_ATOM(beam, unit, "second") || PW_BEAM_IS_ATOM(beam, unit, "seconds")) return 1;
  if (PW_BEAM_IS_ATOM(beam, unit, "millisecond") || PW_BEAM_IS_ATOM(beam, unit, "milli_seconds"))
    return THOUSAND;
  if (PW_BEAM_IS_ATOM(beam, unit, "microsecond") || PW_BEAM_IS_ATOM(beam, unit, "micro_seconds"))
    return MILLION;
  if (PW_BEAM_IS_ATOM(beam, unit, "nanosecond") || PW_BEAM_IS_ATOM(beam, unit, "nano_seconds") ||
      PW_BEAM_IS_ATOM(beam, unit, "native") || PW_BEAM_IS_ATOM(beam, unit, "perf_counter"))
    return BILLION;
  pw_beam_badarg(beam);
}

static pw_beam_value scaled(pw_beam *beam, int64_t seconds, int64_t parts) {
  return pw_beam_number_multiply(beam, pw_beam_small(seconds), pw_beam_small(parts));
}

static pw_beam_value time_since(pw_beam *beam, int64_t epoch, int64_t parts) {
  if (epoch == SYSTEM_EPOCH) pw_beam_rely_on(beam, PW_BEAM_ASSUME_CLOCK);
  pw_beam_value passed =
      pw_beam_number_multiply(beam, pw_beam_clock_read(beam), pw_beam_small(parts));
  return pw_beam_number_add(beam, scaled(beam, epoch, parts),
                            pw_beam_number_div(beam, passed, pw_beam_small(BILLION)));
}

static pw_beam_value monotonic_time(pw_beam *beam, const pw_beam_value *arguments) {
  (void)arguments;
  return time_since(beam, MONOTONIC_EPOCH, BILLION);
}

static pw_beam_value monotonic_time_in(pw_beam *beam, const pw_beam_value *arguments) {
  return time_since(beam, MONOTONIC_EPOCH, parts_per_second(beam, arguments[0]));
}

static pw_beam_value system_time(pw_beam *beam, const pw_beam_value *arguments) {
  (void)arguments;
  return time_since(beam, SYSTEM_EPOCH, BILLION);
}

static pw_beam_value system_time_in(pw_beam *beam, const pw_beam_value *arguments) {
  return time_since(beam, SYSTEM_EPOCH, parts_per_second(beam, arguments[0]));
}

static pw_beam_value time_offset(pw_beam *beam, const pw_beam_value *arguments) {
  (void)arguments;
  return scaled(beam, (int64_t)SYSTEM_EPOCH - MONOTONIC_EPOCH, BILLION);
}

static pw_beam_value time_offset_in(pw_beam *beam, const pw_beam_value *arguments) {
  return scaled(beam, (int64_t)SYSTEM_EPOCH - MONOTONIC_EPOCH,
                parts_per_second(beam, arguments[0]));
}

static pw_beam_value native_unit(pw_beam *beam, const pw_beam_value *arguments) {
  (void)beam;
  (void)arguments;
  return pw_beam_small(BILLION);
}

static pw_beam_value timestamp(pw_beam *beam, const pw_beam_value *arguments) {
  (void)arguments;
  pw_beam_value million = pw_beam_small(MILLION), micro = time_since(beam, SYSTEM_EPOCH, MILLION);
  pw_beam_value seconds = pw_beam_number_div(beam, micro, million);
  return PW_BEAM_TUPLE(beam->heap, pw_beam_number_div(beam, seconds, million),
                       pw_beam_number_rem(beam, seconds, million),
                       pw_beam_number_rem(beam, micro, million));
}

static pw_beam_value triple(pw_beam *beam, int a, int b, int c) {
  return PW_BEAM_TUPLE(beam->heap, pw_beam_small(a), pw_beam_small(b), pw_beam_small(c));
}

static pw_beam_value date_and_time(pw_beam *beam, const pw_beam_value *arguments) {
  (void)arguments;
  pw_beam_value now =
      pw_beam_concretize_value(beam, time_since(beam, SYSTEM_EPOCH, 1), "the calendar time");
  time_t seconds = (time_t)pw_beam_small_number(now);
  struct tm parts = {0};
  gmtime_r(&seconds, &parts);
  return PW_BEAM_TUPLE(beam->heap,
                       triple(beam, parts.tm_year + 1900, parts.tm_mon + 1, parts.tm_mday),
                       triple(beam, parts.tm_hour, parts.tm_min, parts.tm_sec));
}

static pw_beam_value today(pw_beam *beam, const pw_beam_value *arguments) {
  return pw_beam_as_tuple(date_and_time(beam, arguments))->elements[0];
}

static pw_beam_value time_of_day(pw_beam *beam, const pw_beam_value *arguments) {
  return pw_beam_as_tuple(date_and_time(beam, arguments))->elements[1];
}

const pw_beam_bif pw_beam_bifs_timers[] = {
    {"erlang", "send_after", 3, send_after},
    {"erlang", "send_after", 4, send_after_with_options},
    {"erlang", "start_timer", 3, start_timer},
    {"erlang", "start_timer", 4, start_timer_with_options},
    {"erlang", "cancel_timer", 1, cancel_timer},
    {"erlang", "cancel_timer", 2, cancel_timer_with_options},
    {"erlang", "read_timer", 1, read_timer},
    {"erlang", "read_timer", 2, read_timer_with_options},
    {"timer", "do_start", 0, start_timer_server},
    {"erlang", "monotonic_time", 0, monotonic_time},
    {"erlang", "monotonic_time", 1, monotonic_time_in},
    {"erlang", "system_time", 0, system_time},
    {"erlang", "system_time", 1, system_time_in},
    {"erlang", "time_offset", 0, time_offset},
    {"erlang", "time_offset", 1, time_offset_in},
    {"erlang", "timestamp", 0, timestamp},
    {"erlang", "now", 0, timestamp},
    {"erlang", "universaltime", 0, date_and_time},
    {"erlang", "localtime", 0, date_and_time},
    {"erlang", "date", 0, today},
    {"erlang", "time", 0, time_of_day},
    {"os", "system_time", 0, system_time},
    {"os", "system_time", 1, system_time_in},
    {"os", "timestamp", 0, timestamp},
    {"os", "perf_counter", 0, system_time},
    {"erts_internal", "time_unit", 0, native_unit},
    {"erts_internal", "perf_counter_unit", 0, native_unit},
    {0},
};
