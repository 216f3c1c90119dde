/* Built-ins on timers and on the time of day. Every path starts at the same moment, in UTC. */
#include "lang/beam/system/state.h"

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

static pw_value start(pw_beam *beam, const pw_value *arguments, pw_value options, bool is_wrapped) {
  pw_value now = pw_system_of(beam)->clock.now;
  pw_value delay = pw_beam_expect(beam, arguments[0], PW_KINDS(INTEGER));
  pw_value destination = pw_beam_expect(beam, arguments[1], PW_KINDS(PID) | PW_KINDS(ATOM));
  bool is_absolute = false;
  for (pw_entry option; pw_argument_option(beam, &options, &option);) {
    if (option.key != PW_ATOM(beam, "abs")) pw_beam_badarg(beam);
    is_absolute = pw_argument_boolean(beam, option.value);
  }
  if (is_absolute)
    delay = pw_number_subtract(beam, delay, pw_value_small((int64_t)MONOTONIC_EPOCH * THOUSAND));
  if (!pw_beam_branch(beam, pw_number_within(beam, delay, 0, LONGEST_TIMER))) pw_beam_badarg(beam);
  pw_value deadline = is_absolute ? delay : pw_number_add(beam, now, delay);
  if (is_absolute && pw_compare_less(beam, deadline, now)) deadline = now;

  pw_referent *referent = pw_referent_new(beam);
  pw_timer *timer = referent->timer = pw_clock_start_timer(beam, deadline);
  timer->destination = destination;
  timer->message = arguments[2];
  if (is_wrapped)
    timer->message =
        PW_TUPLE(beam->heap, PW_ATOM(beam, "timeout"), referent->reference, timer->message);
  return referent->reference;
}

static pw_value send_after(pw_beam *beam, const pw_value *arguments) {
  return start(beam, arguments, PW_NIL, false);
}

static pw_value send_after_with_options(pw_beam *beam, const pw_value *arguments) {
  return start(beam, arguments, arguments[3], false);
}

static pw_value start_timer(pw_beam *beam, const pw_value *arguments) {
  return start(beam, arguments, PW_NIL, true);
}

static pw_value start_timer_with_options(pw_beam *beam, const pw_value *arguments) {
  return start(beam, arguments, arguments[3], true);
}

/* A timer goes with the process that it would send to. */
static pw_value time_left(pw_beam *beam, const pw_timer *timer) {
  if (!timer || !timer->is_pending ||
      (!pw_value_is_atom(timer->destination) && !pw_actor_find(beam, timer->destination)))
    return PW_ATOM_FALSE;
  return pw_number_subtract(beam, timer->deadline, beam->system->clock.now);
}

static pw_value inspect_timer(pw_beam *beam, pw_value reference, pw_value options, bool cancels) {
  pw_timer *timer = pw_referent_find(beam, reference)->timer;
  bool is_async = false, informs = true;
  for (pw_entry option; pw_argument_option(beam, &options, &option);) {
    if (option.key == PW_ATOM(beam, "async"))
      is_async = pw_argument_boolean(beam, option.value);
    else if (option.key == PW_ATOM(beam, "info") && cancels)
      informs = pw_argument_boolean(beam, option.value);
    else
      pw_beam_badarg(beam);
  }
  pw_value left = time_left(beam, timer);
  if (timer && cancels) timer->is_pending = false;
  if (informs && !is_async) return left;
  pw_value tag = cancels ? PW_ATOM(beam, "cancel_timer") : PW_ATOM(beam, "read_timer");
  if (informs)
    pw_actor_deliver(beam, pw_actor_running(beam), PW_TUPLE(beam->heap, tag, reference, left));
  return PW_ATOM(beam, "ok");
}

static pw_value cancel_timer(pw_beam *beam, const pw_value *arguments) {
  return inspect_timer(beam, arguments[0], PW_NIL, true);
}

static pw_value cancel_timer_with_options(pw_beam *beam, const pw_value *arguments) {
  return inspect_timer(beam, arguments[0], arguments[1], true);
}

static pw_value read_timer(pw_beam *beam, const pw_value *arguments) {
  return inspect_timer(beam, arguments[0], PW_NIL, false);
}

static pw_value read_timer_with_options(pw_beam *beam, const pw_value *arguments) {
  return inspect_timer(beam, arguments[0], arguments[1], false);
}

/* The timer module would ask kernel_sup for its server. */
static pw_value start_timer_server(pw_beam *beam, const pw_value *arguments) {
  (void)arguments;
  pw_value name = PW_TUPLE(beam->heap, PW_ATOM(beam, "local"), PW_ATOM(beam, "timer_server"));
  return pw_beam_tail_apply(beam, (pw_mfa){PW_ATOM(beam, "gen_server"), PW_ATOM(beam, "start"), 4},
                            (pw_value[]){name, PW_ATOM(beam, "timer"), PW_NIL, PW_NIL});
}

/* ---- Clocks ---- */

static int64_t parts_per_second(pw_beam *beam, pw_value unit) {
  if (!pw_beam_is(beam, unit, PW_KINDS(ATOM)))
    return pw_argument_integer(beam, unit, 1, PW_SMALL_MAX);
  if (PW_IS(beam, unit, "second") || PW_IS(beam, unit, "seconds")) return 1;
  if (PW_IS(beam, unit, "millisecond") || PW_IS(beam, unit, "milli_seconds")) return THOUSAND;
  if (PW_IS(beam, unit, "microsecond") || PW_IS(beam, unit, "micro_seconds")) return MILLION;
  if (PW_IS(beam, unit, "nanosecond") || PW_IS(beam, unit, "nano_seconds") ||
      PW_IS(beam, unit, "native") || PW_IS(beam, unit, "perf_counter"))
    return BILLION;
  pw_beam_badarg(beam);
}

static pw_value scaled(pw_beam *beam, int64_t seconds, int64_t parts) {
  return pw_number_multiply(beam, pw_value_small(seconds), pw_value_small(parts));
}

static pw_value time_since(pw_beam *beam, int64_t epoch, int64_t parts) {
  if (epoch == SYSTEM_EPOCH) pw_beam_rely(beam, PW_PREMISE_CLOCK);
  pw_value passed = pw_number_multiply(beam, pw_clock_read(beam), pw_value_small(parts));
  return pw_number_add(beam, scaled(beam, epoch, parts),
                       pw_number_div(beam, passed, pw_value_small(BILLION)));
}

static pw_value monotonic_time(pw_beam *beam, const pw_value *arguments) {
  (void)arguments;
  return time_since(beam, MONOTONIC_EPOCH, BILLION);
}

static pw_value monotonic_time_in(pw_beam *beam, const pw_value *arguments) {
  return time_since(beam, MONOTONIC_EPOCH, parts_per_second(beam, arguments[0]));
}

static pw_value system_time(pw_beam *beam, const pw_value *arguments) {
  (void)arguments;
  return time_since(beam, SYSTEM_EPOCH, BILLION);
}

static pw_value system_time_in(pw_beam *beam, const pw_value *arguments) {
  return time_since(beam, SYSTEM_EPOCH, parts_per_second(beam, arguments[0]));
}

static pw_value time_offset(pw_beam *beam, const pw_value *arguments) {
  (void)arguments;
  return scaled(beam, (int64_t)SYSTEM_EPOCH - MONOTONIC_EPOCH, BILLION);
}

static pw_value time_offset_in(pw_beam *beam, const pw_value *arguments) {
  return scaled(beam, (int64_t)SYSTEM_EPOCH - MONOTONIC_EPOCH,
                parts_per_second(beam, arguments[0]));
}

static pw_value native_unit(pw_beam *beam, const pw_value *arguments) {
  (void)beam;
  (void)arguments;
  return pw_value_small(BILLION);
}

static pw_value timestamp(pw_beam *beam, const pw_value *arguments) {
  (void)arguments;
  pw_value million = pw_value_small(MILLION), micro = time_since(beam, SYSTEM_EPOCH, MILLION);
  pw_value seconds = pw_number_div(beam, micro, million);
  return PW_TUPLE(beam->heap, pw_number_div(beam, seconds, million),
                  pw_number_rem(beam, seconds, million), pw_number_rem(beam, micro, million));
}

static pw_value triple(pw_beam *beam, int a, int b, int c) {
  return PW_TUPLE(beam->heap, pw_value_small(a), pw_value_small(b), pw_value_small(c));
}

static pw_value date_and_time(pw_beam *beam, const pw_value *arguments) {
  (void)arguments;
  pw_value now = pw_beam_ground(beam, time_since(beam, SYSTEM_EPOCH, 1), "the calendar time");
  time_t seconds = (time_t)pw_value_small_number(now);
  struct tm parts = {0};
  gmtime_r(&seconds, &parts);
  return PW_TUPLE(beam->heap, triple(beam, parts.tm_year + 1900, parts.tm_mon + 1, parts.tm_mday),
                  triple(beam, parts.tm_hour, parts.tm_min, parts.tm_sec));
}

static pw_value today(pw_beam *beam, const pw_value *arguments) {
  return pw_value_tuple(date_and_time(beam, arguments))->elements[0];
}

static pw_value time_of_day(pw_beam *beam, const pw_value *arguments) {
  return pw_value_tuple(date_and_time(beam, arguments))->elements[1];
}

const pw_bif pw_bifs_timers[] = {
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
