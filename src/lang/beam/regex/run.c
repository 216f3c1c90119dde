#include "lang/beam/regex/run.h"

#include "base/tunables.h"
#include "lang/beam/bif/iolists.h"
#include "lang/beam/foreign/foreign.h"
#include "lang/beam/lazy/concretize.h"
#include "lang/beam/lazy/force.h"
#include "lang/beam/machine/limits.h"
#include "lang/beam/machine/location.h"
#include "lang/beam/machine/vm.h"
#include "lang/beam/ops/arguments.h"
#include "lang/beam/ops/call.h"
#include "lang/beam/ops/list.h"
#include "lang/beam/regex/captures.h"
#include "lang/beam/regex/compiled.h"
#include "lang/beam/regex/pumps.h"

enum {
  LIMIT_MARGIN =
      4,           /* PCRE counts at most this many times what the engine does towards its limits */
  SHOWN_BYTES = 60 /* of a source in a message */
};

typedef struct call {
  pw_beam *beam;
  pw_beam_value subject, pattern, list; /* the pattern and the list of options are ground */
  const pw_beam_value *origin;          /* of a compiled pattern */
  pw_beam_value source;
  pw_beam_regex_options options;
  pw_beam_regex *regex;
} call;

/* ---- Leaving it to the real VM ---- */

static pw_beam_value run_for_real(const call *self, pw_beam_value subject, pw_beam_value list) {
  if (self->origin)
    return PW_BEAM_ON_HELPER(self->beam, "pathwise_regex", "run", subject, self->origin[0],
                             self->origin[1], list);
  return PW_BEAM_ON_HELPER(self->beam, "re", "run", subject, self->pattern, list);
}

static const char *shown_source(const call *self) {
  const pw_beam_regex *regex = self->regex;
  size_t size = PW_MIN(strcspn(regex->source, "\r\n"), SHOWN_BYTES);
  while (size && pw_utf8_is_continuation((unsigned char)regex->source[size])) size--;
  return pw_arena_format(self->beam->heap, "/%.*s%s/", (int)size, regex->source,
                         size < regex->source_size ? "..." : "");
}

static pw_beam_value run_on_sample(const call *self, const char *cause) {
  return run_for_real(self, pw_beam_sample_value(self->beam, self->subject, cause), self->list);
}

/* `why` completes "which has". */
static pw_beam_value give_up(const call *self, const char *why) {
  return run_on_sample(self, pw_arena_format(self->beam->heap, "the subject of %s, which has %s",
                                             shown_source(self), why));
}

/* For a failure that is the same for every text of its kind: the VM is given one such text, and an
 * offset in it. That narrows nothing. */
static pw_beam_value fail_like(const call *self, const char *text, int64_t offset) {
  pw_beam *beam = self->beam;
  pw_beam_value last =
      PW_BEAM_TUPLE(beam->heap, PW_BEAM_ATOM(beam, "offset"), pw_beam_small(offset));
  size_t count;
  const pw_beam_value *options = pw_beam_list_elements(beam, self->list, &count);
  return run_for_real(self, pw_beam_binary_of_string(beam->heap, text),
                      pw_beam_new_list(beam->heap, options, count,
                                       pw_beam_new_cons(beam->heap, last, PW_BEAM_NIL)));
}

/* Past the VM's own limit a cost stays level, which would hide how it got there. So a path that is
 * being measured ends, as one that is too long. Its reason says that a real run does end. */
static void end_if_measured(const call *self) {
  pw_beam *beam = self->beam;
  if (beam->path->wants.finds_faults || self->options.limit < PW_BEAM_REGEX_DEFAULT_LIMIT) return;
  pw_place place = pw_beam_place(beam);
  pw_path_gap(beam->path, PW_GAP_LIMIT,
              "%s:%u: on some texts %s backtracks until the VM's match limit. They then do not "
              "match, and cost no more at larger sizes",
              place.file ? place.file : "", place.line, shown_source(self));
  beam->path->outcome.reason = "match_limit";
  pw_beam_stop(beam, PW_END_EFFORT, "%s reaches the VM's match limit", shown_source(self));
}

/* Whether the VM's giving up could change the result. It then says that there is no match. */
static bool may_meet_limit(const pw_beam_regex_options *options, pw_regex_result result) {
  return LIMIT_MARGIN * result.tries > PW_MIN(options->limit, options->depth_limit) &&
         (result.verdict != PW_REGEX_NO_MATCH || options->reports_errors);
}

/* ---- One match ---- */

static pw_beam_value match_once(const call *self, bool is_first) {
  pw_beam *beam = self->beam;
  const pw_beam_regex_options *options = &self->options;
  if (pw_beam_as_bits(self->subject)->size / 8 > INT32_MAX) return give_up(self, "too long a text");
  pw_beam_regex_text *text = pw_beam_regex_text_open(beam, self->subject, self->regex);
  if (is_first && text->is_utf) text->subject.charge(&text->subject, text->subject.size);
  pw_beam_regex_offset offset = pw_beam_regex_text_seek(text, options->offset);
  /* Whether text before the offset is checked depends on the release. */
  if (text->is_invalid && options->offset) return give_up(self, "an offset in invalid text");
  if (text->is_invalid) return fail_like(self, "\xff", 0);
  if (offset != PW_BEAM_REGEX_OFFSET_FITS)
    return fail_like(self, offset == PW_BEAM_REGEX_OFFSET_PAST_END ? "" : "\xc3\xa9", 1);
  if (!beam->path->wants.finds_faults && !text->subject.bytes && !text->bits.extra)
    pw_beam_regex_pumps_note(beam, text);
  pw_regex_request request = {.offset = options->offset,
                              .flags = options->flags,
                              .limit = options->limit,
                              .spares_questions =
                                  (!text->subject.bytes || text->subject.progress) &&
                                  (beam->path->wants.uses_models || text->bits.extra)};
  pw_regex_result result =
      pw_regex_match(&beam->regexes->matcher, self->regex->compiled, &text->subject, request);
  pw_beam_regex_text_validate(text);
  if (text->is_invalid) return fail_like(self, "\xff", 0);
  if (result.doubt) return give_up(self, result.doubt);
  if (result.verdict == PW_REGEX_OVER_LIMIT) end_if_measured(self);
  if (may_meet_limit(options, result))
    return give_up(self, "to try so many ways that the VM may give up");
  return result.verdict == PW_REGEX_MATCH
             ? pw_beam_regex_captures(beam, text, result.groups, options)
             : PW_BEAM_ATOM(beam, "nomatch");
}

/* ---- Reading the call ---- */

/* Adds the options that the pattern was compiled with. False if the real VM must judge them. */
static bool add_compiled_options(call *self) {
  pw_beam *beam = self->beam;
  pw_beam_regex_options *run = &self->options, own, both;
  if (run->is_only_for_source) pw_beam_badarg(beam);
  size_t count;
  const pw_beam_value *given = pw_beam_list_elements(beam, run->compiling, &count);
  if (!pw_beam_regex_options_read(beam, self->origin[1], &own) ||
      !pw_beam_regex_options_read(beam, pw_beam_new_list(beam->heap, given, count, own.compiling),
                                  &both))
    return false;
  /* PCRE lets a match have newlines of its own, though comments have been read by then. */
  bool differs = both.pattern.newline != own.pattern.newline ||
                 (both.pattern.flags ^ own.pattern.flags) & PW_REGEX_BSR_ANYCRLF;
  if (differs &&
      (beam->release >= PW_BEAM_FIRST_WITH_PCRE2 || own.pattern.flags & PW_REGEX_EXTENDED))
    return false;
  run->pattern = both.pattern, run->compiling = both.compiling;
  return true;
}

static pw_beam_value hand_to_module(const call *self, const char *name, pw_beam_value pattern,
                                    pw_beam_value last) {
  pw_beam *beam = self->beam;
  pw_beam_mfa function = {PW_BEAM_ATOM(beam, "re"), pw_beam_literal_atom(beam, name), 3};
  return pw_beam_tail_apply(beam, function, (pw_beam_value[]){self->subject, pattern, last});
}

static pw_beam_value match_globally(const call *self) {
  pw_beam *beam = self->beam;
  if (self->origin)
    return hand_to_module(self, "grun", self->pattern,
                          PW_BEAM_TUPLE(beam->heap, self->list, PW_BEAM_FALSE));
  pw_beam_value compiled = pw_beam_regex_compile(beam, self->source, self->options.compiling);
  return hand_to_module(self, "grun", pw_beam_element(compiled, 1),
                        PW_BEAM_TUPLE(beam->heap, self->list, PW_BEAM_TRUE, self->pattern));
}

static bool needs_conversion(const call *self) {
  pw_beam *beam = self->beam;
  const pw_beam_regex_options *options = &self->options;
  if (!(options->pattern.flags & PW_REGEX_UTF) || (options->is_global && self->origin))
    return false;
  return !pw_beam_is_binary(beam, self->subject) ||
         (!self->origin && !pw_beam_is_binary(beam, self->pattern)) ||
         (options->type == PW_BEAM_ATOM(beam, "list") && !options->is_global);
}

pw_beam_value pw_beam_regex_run(pw_beam *beam, const pw_beam_value *arguments, bool is_first) {
  call self = {.beam = beam, .subject = arguments[0], .pattern = arguments[1]};
  self.list = pw_beam_regex_options_concretize(beam, arguments[2]);
  self.origin = pw_beam_regex_origin(beam, self.pattern);
  if (!self.origin) {
    pw_beam_regex_refuse_foreign(beam, self.pattern);
    self.pattern = pw_beam_regex_concretize_source(beam, self.pattern);
  }
  /* A concrete run checks the search, and must not share its mistakes. A fuzzer's need only be
   * fast. */
  if (!PW_TUNED(beam_regex_model) || (beam->path->is_concrete && !pw_beam_vm_of(beam)->probe))
    return run_on_sample(&self, "re:run/3");
  if (!self.origin && pw_beam_is_tuple_of(self.pattern, PW_BEAM_PATTERN_ARITY))
    return run_on_sample(&self, "the subject of a pattern that was compiled outside the call");
  if (!pw_beam_regex_options_read(beam, self.list, &self.options) ||
      (self.origin && !add_compiled_options(&self)))
    return run_on_sample(&self, "re:run/3 with options that are not understood");
  if (needs_conversion(&self)) return hand_to_module(&self, "urun", self.pattern, self.list);
  self.source = self.origin ? self.origin[0] : pw_beam_iolist_to_binary(beam, &self.pattern);
  if (!self.options.is_global)
    self.subject = pw_beam_is_binary(beam, self.subject)
                       ? pw_beam_force(beam, self.subject)
                       : pw_beam_iolist_to_binary(beam, &self.subject);
  self.regex = pw_beam_regex_find(beam, self.source, &self.options);
  if (!self.regex->is_valid) return fail_like(&self, "", 0);
  if (!self.regex->compiled) return give_up(&self, self.regex->refusal);
  return self.options.is_global ? match_globally(&self) : match_once(&self, is_first);
}
