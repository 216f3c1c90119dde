#include "report/document/stop_reason.h"

#include <assert.h>
#include <string.h>

static const struct {
  const char *name;
  bool is_gap;
  pw_gap gap;
} reasons[PW_STOP_UNKNOWN] = {[PW_STOP_DEPTH] = {.name = "depth"},
                              [PW_STOP_SOLVER] = {"solver", true, PW_GAP_SOLVER},
                              [PW_STOP_UNSUPPORTED] = {"unsupported", true, PW_GAP_UNSUPPORTED},
                              [PW_STOP_MEMORY] = {"memory", true, PW_GAP_MEMORY},
                              [PW_STOP_TIME] = {"time", true, PW_GAP_TIME}};

const char *pw_stop_reason_name(pw_stop_reason reason) {
  assert(reason < PW_STOP_UNKNOWN);
  return reasons[reason].name;
}

pw_stop_reason pw_stop_reason_of(const json_t *object) {
  const char *name = pw_json_string_at(object, "stopped_by");
  if (!*name) return PW_STOP_NONE;
  pw_stop_reason reason = PW_STOP_NONE + 1;
  while (reason < PW_STOP_UNKNOWN && strcmp(name, reasons[reason].name) != 0) reason++;
  return reason;
}

void pw_stop_reason_set(json_t *object, pw_stop_reason reason) {
  pw_json_set(object, "complete", json_boolean(reason == PW_STOP_NONE));
  pw_json_set(object, "stopped_by", pw_json_text(pw_stop_reason_name(reason)));
}

bool pw_stop_reason_gap(pw_stop_reason reason, pw_gap *gap) {
  if (reason == PW_STOP_UNKNOWN || !reasons[reason].is_gap) return false;
  *gap = reasons[reason].gap;
  return true;
}
