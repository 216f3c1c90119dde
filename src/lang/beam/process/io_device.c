#include "lang/beam/process/io_device.h"

#include "base/tunables.h"
#include "lang/beam/bits/size.h"
#include "lang/beam/foreign/foreign.h"
#include "lang/beam/lazy/force.h"
#include "lang/beam/ops/arguments.h"
#include "lang/beam/ops/call.h"
#include "lang/beam/ops/list.h"
#include "lang/beam/value/ground.h"

#include <string.h>

static pw_beam_result try_function(pw_beam *beam, pw_beam_value module, pw_beam_value name,
                                   const pw_beam_value *arguments, size_t count) {
  pw_beam_value fun =
      pw_beam_fun_new_external(beam->heap, (pw_beam_mfa){module, name, (uint32_t)count});
  return pw_beam_try(beam, fun, arguments, count);
}

static pw_beam_value refusal(pw_beam *beam, pw_beam_value reason) {
  return PW_BEAM_TUPLE(beam->heap, PW_BEAM_ATOM(beam, "error"), reason);
}

/* A concrete value that the control sequence accepts exactly when it accepts this one. Formatting
 * the value itself would make a path for each way in which it might print. */
static pw_beam_value stand_in(pw_beam *beam, int control, pw_beam_value value) {
  if (strchr("pwPWi", control)) return PW_BEAM_NIL;
  if (strchr("bBxX#+", control) && pw_beam_is(beam, value, PW_BEAM_KINDS(INTEGER)))
    return pw_beam_small(0);
  if (strchr("efg", control) && pw_beam_is(beam, value, PW_BEAM_KINDS(FLOAT)))
    return pw_beam_new_float(beam->heap, 0);
  if (control == 's' && pw_beam_is(beam, value, PW_BEAM_KINDS(BITS))) {
    pw_beam_bits bits = pw_beam_bits_expect(beam, value);
    if (pw_beam_bits_divides(beam, &bits, 8)) return PW_BEAM_NIL;
  }
  return value;
}

/* The format as a C string, with ? for what is not ASCII; NULL unless it is plain text. */
static const char *format_text(pw_beam *beam, pw_beam_value format) {
  if (!pw_beam_is_ground(format)) return NULL;
  if (pw_beam_is_atom(format)) return pw_beam_atom_text(beam, format);
  if (pw_beam_is_boxed(format, PW_BEAM_KIND_BITS))
    return pw_arena_copy(beam->heap, pw_beam_bits_bytes(beam->heap, format),
                         (size_t)pw_beam_as_bits(format)->size / 8);
  if (!pw_beam_list_length(beam, format)) return NULL;
  size_t count;
  const pw_beam_value *codes = pw_beam_list_elements(beam, format, &count);
  char *text = pw_arena_new(beam->heap, count + 1, 1);
  for (size_t i = 0; i < count; i++) {
    if (!pw_beam_is_small(codes[i])) return NULL;
    int64_t code = pw_beam_small_number(codes[i]);
    text[i] = (char)(code > 0 && code < 128 ? code : '?');
  }
  return text;
}

/* Moves past ~Width.Precision.PadModifiers, and counts the arguments that those take. */
static const char *skip_to_control(const char *at, size_t *taken) {
  at++;
  for (int field = 0; field < 3 && *at; field++) {
    if (field && *at != '.') break;
    at += field > 0;
    *taken += *at == '*';
    at += *at == '*' || (field == 2 && *at) ? 1 : strspn(at, "-0123456789");
  }
  for (; *at && strchr("tlkK", *at); at++) *taken += *at == 'K';
  return at;
}

static pw_beam_value simplify_data(pw_beam *beam, pw_beam_value format, pw_beam_value data) {
  const char *at = format_text(beam, format);
  if (!at || !pw_beam_list_length(beam, data)) return data;
  size_t count, taken = 0;
  const pw_beam_value *given = pw_beam_list_elements(beam, data, &count);
  pw_beam_value *values = pw_arena_new(beam->heap, count + 1, sizeof *values);
  for (size_t i = 0; i < count; i++) values[i] = given[i];
  while ((at = strchr(at, '~')) && *(at = skip_to_control(at, &taken)) && taken < count) {
    char control = *at++;
    if (control == '~' || control == 'n') continue;
    values[taken] = stand_in(beam, control, values[taken]);
    taken += strchr("PWxX", control) ? 2 : 1;
  }
  return pw_beam_new_list(beam->heap, values, count, PW_BEAM_NIL);
}

static pw_beam_value put_characters(pw_beam *beam, pw_beam_value encoding,
                                    pw_beam_value characters) {
  if (pw_beam_is(beam, characters, PW_BEAM_KINDS(BITS))) return PW_BEAM_ATOM(beam, "ok");
  pw_beam_result result =
      try_function(beam, PW_BEAM_ATOM(beam, "unicode"), PW_BEAM_ATOM(beam, "characters_to_binary"),
                   (pw_beam_value[]){characters, encoding}, 2);
  bool is_text = result.ending == PW_BEAM_ENDING_RETURNED &&
                 pw_beam_is(beam, result.value, PW_BEAM_KINDS(BITS));
  return is_text ? PW_BEAM_ATOM(beam, "ok") : refusal(beam, PW_BEAM_ATOM(beam, "put_chars"));
}

/* From {put_chars, Encoding, Module, Function, Arguments}. */
static pw_beam_value put_result(pw_beam *beam, const pw_beam_value *request) {
  pw_beam_value module = pw_beam_argument_atom(beam, request[2]),
                name = pw_beam_argument_atom(beam, request[3]);
  size_t count;
  const pw_beam_value *arguments = pw_beam_list_elements(beam, request[4], &count);
  if (count > PW_BEAM_MAX_ARITY) return refusal(beam, name);
  pw_beam_value simpler[2];
  if (PW_TUNED(beam_output_model) && module == PW_BEAM_ATOM(beam, "io_lib") && count == 2 &&
      pw_beam_words_have("format fwrite", pw_beam_atom_text(beam, name))) {
    simpler[0] = arguments[0];
    simpler[1] = simplify_data(beam, arguments[0], arguments[1]);
    arguments = simpler;
  }
  pw_beam_result result = try_function(beam, module, name, arguments, count);
  return result.ending == PW_BEAM_ENDING_RETURNED ? put_characters(beam, request[1], result.value)
                                                  : refusal(beam, name);
}

static pw_beam_value answer(pw_beam *beam, pw_beam_value request) {
  const pw_beam_value *parts;
  if ((parts = pw_beam_argument_tuple(beam, request, 3)) &&
      PW_BEAM_IS_ATOM(beam, parts[0], "put_chars"))
    return put_characters(beam, parts[1], parts[2]);
  if ((parts = pw_beam_argument_tuple(beam, request, 5)) &&
      PW_BEAM_IS_ATOM(beam, parts[0], "put_chars"))
    return put_result(beam, parts);
  if ((parts = pw_beam_argument_tuple(beam, request, 2)) &&
      PW_BEAM_IS_ATOM(beam, parts[0], "setopts"))
    return PW_BEAM_ATOM(beam, "ok");
  if (parts && PW_BEAM_IS_ATOM(beam, parts[0], "get_geometry"))
    return refusal(beam, PW_BEAM_ATOM(beam, "enotsup"));
  if (!PW_BEAM_IS_ATOM(beam, request, "getopts")) pw_beam_refuse(beam, "the terminal");
  pw_beam_value options[] = {
      PW_BEAM_TUPLE(beam->heap, PW_BEAM_ATOM(beam, "binary"), PW_BEAM_FALSE),
      PW_BEAM_TUPLE(beam->heap, PW_BEAM_ATOM(beam, "encoding"), PW_BEAM_ATOM(beam, "unicode"))};
  return pw_beam_new_list(beam->heap, options, PW_COUNT(options), PW_BEAM_NIL);
}

pw_beam_value pw_beam_io_device_serve(pw_beam *beam, pw_beam_value message, pw_beam_value *client) {
  const pw_beam_value *parts = pw_beam_argument_tuple(beam, message, 4);
  if (!parts || !PW_BEAM_IS_ATOM(beam, parts[0], "io_request") ||
      !pw_beam_is(beam, parts[1], PW_BEAM_KINDS(PID)))
    return PW_BEAM_NO_VALUE;
  pw_beam_value reply = answer(beam, parts[3]);
  *client = parts[1];
  return PW_BEAM_TUPLE(beam->heap, PW_BEAM_ATOM(beam, "io_reply"), parts[2], reply);
}
